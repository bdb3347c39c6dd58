import { expect } from '@open-wc/testing';
import {
  BOX,
  beforePaint,
  expectFull,
  expectStill,
  firstVisible,
  frames,
  goTo,
  makeItems,
  makeSource,
  mixed,
  mount,
  rowOf,
  scroll,
  topOf,
  until,
} from './list-page.js';

const older = (count) => makeItems(count, { from: -count, size: mixed });

describe('<infinite-list> keeps the view still', () => {
  afterEach(() => scrollTo(0, 0));

  for (const [name, style] of [
    ['its own scroller', BOX],
    ['the window', ''],
  ]) {
    describe(`in ${name}`, () => {
      let list, scroller;
      const still = (change, key = 500) => expectStill(list, key, change, scroller);
      beforeEach(async () => {
        list = await mount({ items: makeItems(1000, { size: mixed }), style });
        scroller = style ? list : window;
        await goTo(list, 500, 13, scroller);
      });

      it('when 50 rows are prepended', () =>
        still(() => list.addItems(older(50), { at: 'start' })));

      it('when a row above grows by 200 px', () =>
        still(() => (rowOf(list, 499).style.height = `${mixed(499) + 200}px`)));

      it('when a row above shrinks by as much as one below grows', () =>
        still(() => {
          rowOf(list, 499).style.height = `${mixed(499) - 20}px`;
          rowOf(list, 502).style.height = `${mixed(502) + 20}px`;
        }));

      it('when rows above are removed', () =>
        still(() => [3, 250, 499].forEach((key) => list.removeItem(key))));

      it('when the first row in view is removed', () => still(() => list.removeItem(500), 501));

      it('when the items are replaced by an updated array', () =>
        still(() => {
          const copies = list.items.filter(({ id }) => id % 7).map((item) => ({ ...item }));
          list.items = [...older(300), ...copies];
        }));

      it('when the first row in view is sent to the top', () =>
        still(() => (list.items = [list.items[500], ...list.items.toSpliced(500, 1)]), 501));

      it('when it is moved', () => still(() => list.parentNode.append(list)));

      it('when it is hidden, changed and shown', async () => {
        const top = topOf(list, 500, scroller);
        list.hidden = true;
        await frames();
        list.addItems(older(50), { at: 'start' });
        await frames();
        list.hidden = false;
        await frames(3);
        expect(topOf(list, 500, scroller)).to.be.closeTo(top, 1);
      });

      it('when it is taken out and put back later', async () => {
        const [top, parent] = [topOf(list, 500, scroller), list.parentNode];
        list.remove();
        await frames();
        parent.append(list);
        await frames();
        expect(topOf(list, 500, scroller)).to.be.closeTo(top, 1);
      });

      it('but stays at its position when the items are sorted afresh', async () => {
        list.items = list.items.toReversed().map((item, n) => ({ ...item, size: mixed(n) }));
        await frames();
        expect(firstVisible(list, scroller)).to.equal(499);
      });

      it('and fills it when the list becomes much shorter', async () => {
        list.items = makeItems(40);
        await frames(1);
        expect(rowOf(list, 39)).to.exist;
        expect(topOf(list, 39, scroller)).to.be.within(0, 600);
      });
    });
  }

  it('when rows are prepended at the very top', async () => {
    const list = await mount({ items: makeItems(100), style: `${BOX};padding:8px` });
    await expectStill(list, 0, () => list.addItems(older(50), { at: 'start' }));
    await scroll(list, -100_000);
    expect(topOf(list, -50)).to.be.closeTo(8, 0.5);
  });

  it('at the top when a filter is lifted', async () => {
    const all = makeItems(1000);
    const list = await mount({ items: all.filter(({ id }) => id % 50 === 49) });
    list.items = all;
    await frames();
    expect(topOf(list, 0)).to.equal(0);
  });

  it('when a change of width wraps every row anew', async () => {
    const row = `<div>${'word '.repeat(40)}</div>`;
    const list = await mount({ items: makeItems(1000), row });
    await goTo(list, 500, 5);
    await expectStill(list, 500, () => (list.style.width = '200px'));
    await expectStill(list, 500, () => (list.style.width = '700px'));
    expectFull(list);
  });

  it('when a change of width also wraps a heading above the list', async () => {
    const around = (list) => `<main><h1>${'word '.repeat(20)}</h1>${list}</main>`;
    const list = await mount({ items: makeItems(1000), style: '', around });
    const { style } = list.closest('main');
    await goTo(list, 500, 5, window);
    await expectStill(list, 500, () => (style.width = '200px'), window);
    await expectStill(list, 500, () => (style.width = '700px'), window);
  });

  it('but for a scroll that comes in the same frame as a change of width', async () => {
    const list = await mount({ items: makeItems(1000) });
    await goTo(list, 500);
    list.style.width = '200px';
    await scroll(list, 100);
    await frames();
    expect(topOf(list, 500)).to.be.closeTo(-100, 1);
  });

  it('of a page whose reader is above the list', async () => {
    const around = (list) => `<div style="height:400px"></div>${list}`;
    const list = await mount({ items: makeItems(100), style: '', around });
    list.addItems(older(50), { at: 'start' });
    await frames();
    expect(scrollY).to.equal(0);
  });

  it('of a page whose reader is past a list that gets its first rows', async () => {
    const around = (list) => `${list}<footer style="height:5000px"></footer>`;
    const list = await mount({ style: '', around });
    await scroll(window, 1000);
    const write = window.scrollBy;
    let writes = 0;
    window.scrollBy = () => writes++;
    list.items = makeItems(100);
    await frames(30);
    window.scrollBy = write;
    expect(writes).to.equal(0);
  });

  it('when an array is shortened in place', async () => {
    const items = makeItems(100);
    const list = await mount({ items });
    items.length = 30;
    await scroll(list, 4000);
    expect(list.entries.at(-1).item.id).to.equal(29);
  });

  it('without writing the scroll position until the momentum of a touch ends', async () => {
    const list = await mount({ items: makeItems(400, { size: (id) => (id < 15 ? 30 : 95) }) });
    await goTo(list, 300);
    const touched = rowOf(list, 301);
    const touch = (type) => touched.dispatchEvent(new Event(type, { bubbles: true }));
    let position = list.scrollTop;
    touch('touchstart');
    for (let frame = 0; frame < 30; frame++) {
      // By now the row under the finger has been reused.
      if (frame === 10) touch('touchend');
      if (frame === 20) list.addItems(older(50), { at: 'start' });
      const key = firstVisible(list);
      const top = topOf(list, key);
      await scroll(list, -150);
      expect(list.scrollTop).to.equal((position -= 150));
      expect(topOf(list, key)).to.be.closeTo(top + 150, 1);
    }
    const key = firstVisible(list);
    await expectStill(list, key, () => until(() => list.scrollTop !== position));
  });
});

describe('<infinite-list anchor="end">', () => {
  const attributes = 'anchor=end';
  const bottomOf = (list, key) => topOf(list, key) + rowOf(list, key).offsetHeight;

  it('starts at the end, and follows new and growing rows there', async () => {
    const list = await mount({ items: makeItems(500, { size: mixed }), attributes });
    expect(bottomOf(list, 499)).to.be.closeTo(300, 1);
    list.addItems(makeItems(3, { from: 500, size: mixed }));
    await beforePaint();
    expect(bottomOf(list, 502)).to.be.closeTo(300, 1);
    rowOf(list, 502).style.height = '250px';
    await beforePaint();
    expect(bottomOf(list, 502)).to.be.closeTo(300, 1);
    list.style.height = '200px';
    await beforePaint();
    expect(bottomOf(list, 502)).to.be.closeTo(200, 1);
  });

  it('follows only while the reader is at the end', async () => {
    const list = await mount({ items: makeItems(500, { size: mixed }), attributes });
    await scroll(list, -40);
    await expectStill(list, 498, () => list.addItems(makeItems(5, { from: 500 })));
    await scroll(list, 5000);
    list.addItems(makeItems(1, { from: 505 }));
    await beforePaint();
    expect(bottomOf(list, 505)).to.be.closeTo(300, 1);
  });

  it('follows again after a script has scrolled to the last row', async () => {
    const list = await mount({ items: makeItems(500, { size: mixed }), attributes });
    await scroll(list, -4000);
    list.scrollToIndex(499);
    list.addItems(makeItems(1, { from: 500 }));
    await beforePaint();
    expect(bottomOf(list, 500)).to.be.closeTo(300, 1);
  });

  it('keeps a few rows at the bottom, and follows as they come to overflow', async () => {
    const list = await mount({ items: [], attributes });
    for (let id = 0; id < 10; id++) {
      list.addItems(makeItems(1, { from: id }));
      await beforePaint();
      expect(bottomOf(list, id), `row ${id}`).to.be.closeTo(300, 1);
    }
  });

  it('loads older pages upward without moving the view, up to the first', async () => {
    const source = makeSource(100, { size: mixed, before: () => frames(3) });
    const list = await mount({ source, attributes });
    await until(() => list.state === 'more');
    expect(bottomOf(list, 0)).to.be.closeTo(300, 1);
    while (list.state !== 'end') {
      await scroll(list, -100_000);
      await expectStill(list, firstVisible(list), () => until(() => list.state !== 'loading'));
    }
    expect(list.items.map(({ id }) => id)).to.eql(makeItems(100).map(({ id }) => 99 - id));
    expect(source.requests).to.have.length(5);
  });

  it('loads only as far up as the reader of a whole page goes', async () => {
    const source = makeSource(2000);
    const around = (list) => `<header style="height:100px"></header>${list}`;
    const list = await mount({ source, attributes, style: '', around });
    await scroll(window, -100_000);
    await frames(30);
    expect(list.items.length).to.be.within(60, 100);
    scrollTo(0, 0);
  });

  it('lets one flick after another go on into rows that came during the first', async () => {
    const list = await mount({ items: makeItems(20), attributes });
    const touch = (type) => list.dispatchEvent(new Event(type));
    touch('touchstart');
    await scroll(list, -700);
    touch('touchend');
    list.addItems(older(50), { at: 'start' });
    await expectStill(list, 0, () => list.updateComplete.then(() => touch('touchstart')));
    expect(list.scrollTop).to.be.above(2000);
  });

  it('takes pages that are in reading order already', async () => {
    const source = ({ page }) => ({ items: makeItems(3, { from: 6 - 3 * page }), total: 6 });
    const list = await mount({ source, attributes: `${attributes} page-order=oldest-first` });
    expect(list.items.map(({ id }) => id)).to.eql([0, 1, 2, 3, 4, 5]);
  });
});
