import { expect, oneEvent } from '@open-wc/testing';
import {
  beforePaint,
  expectFull,
  expectStill,
  frames,
  goTo,
  makeItems,
  makeSource,
  mixed,
  mount,
  rowOf,
  rowsOf,
  scroll,
  topOf,
  until,
} from './list-page.js';

const items = makeItems(1000, { size: mixed });

describe('<infinite-list> with rows that render in a microtask', () => {
  let made = 0;
  customElements.define(
    'late-row',
    class extends HTMLElement {
      connectedCallback() {
        made++;
        queueMicrotask(() => (this.style.cssText = 'display:block;height:106px'));
      }
    },
  );
  const row = '<div><late-row></late-row></div>';

  it('neither renders nor loads for the size that they have at first', async () => {
    const source = makeSource(1000);
    made = 0;
    const list = await mount({ source, row });
    await frames(3);
    expectFull(list);
    expect(made).to.be.below(15);
    expect(source.requests).to.have.length(1);
  });

  it('scrolls to them, and ends where they do', async () => {
    const list = await mount({ items: makeItems(60), row });
    list.scrollToIndex(30, { align: 'end' });
    await beforePaint();
    expect(topOf(list, 30)).to.be.closeTo(300 - 106, 1);
    for (let step = 0; step < 10; step++) await scroll(list, 500);
    await until(() => list.scrollHeight === 60 * 106);
    expect(topOf(list, 59)).to.be.closeTo(300 - 106, 1);
  });

  it('notices one that ends up as tall as the row that was in its place', async () => {
    const items = makeItems(60).map((item) => ({ ...item, late: item.id === 32 }));
    const row = `<div><late-row data-if="late"></late-row><div data-unless="late" style="height:106px"></div></div>`;
    const list = await mount({ items, row });
    await scroll(list, 30 * 106);
    await frames();
    expect(list.scrollHeight).to.equal(60 * 106);
  });
});

describe('<infinite-list> with rows from a framework', () => {
  /** Renders `entries` by key, as React or Vue would. */
  function render(list) {
    const wanted = new Set(list.entries.map(({ key }) => key));
    for (const row of rowsOf(list)) if (!wanted.has(row.dataset.key)) row.remove();
    list.entries.reduceRight((next, { key, item }) => {
      if (rowOf(list, key)) return rowOf(list, key);
      const row = Object.assign(document.createElement('div'), { textContent: item.name });
      row.dataset.key = key;
      row.style.height = `${item.size}px`;
      return list.insertBefore(row, next);
    }, null);
  }

  async function mountRendered(schedule) {
    const list = await mount({ row: '' });
    list.addEventListener('range-change', () => schedule(() => render(list)));
    list.items = items;
    await until(() => rowOf(list, 0));
    return list;
  }

  for (const [when, schedule] of [
    ['at once', (work) => work()],
    ['in a microtask', (work) => queueMicrotask(work)],
    ['frames later', (work) => frames(3).then(work)],
  ]) {
    it(`places rows that come ${when}`, async () => {
      const list = await mountRendered(schedule);
      for (const [index, align, edge] of [
        [700, 'start', 0],
        [300, 'end', 300 - mixed(300)],
      ]) {
        list.scrollToIndex(index, { align });
        await until(() => rowOf(list, index));
        await frames(10);
        expect(topOf(list, index)).to.be.closeTo(edge, 1);
        expectFull(list);
      }
    });
  }

  it('keeps the rows that are there in place while others are late', async () => {
    let isLate = false;
    const list = await mountRendered((work) => isLate || work());
    await goTo(list, 500);
    isLate = true;
    await scroll(list, -250);
    expect(topOf(list, 500)).to.be.closeTo(250, 1);
    await expectStill(list, 500, () => render(list));
  });

  it('never changes, moves or removes a row', async () => {
    const list = await mount({ items, row: '' });
    render(list);
    const changes = [];
    const observer = new MutationObserver((records) => changes.push(...records));
    observer.observe(list, { childList: true, subtree: true, attributes: true });
    for (const distance of [100, 5000, -5100]) await scroll(list, distance);
    observer.disconnect();
    expect(changes).to.eql([]);
  });

  it('follows a row that is given another key', async () => {
    const list = await mount({ items: makeItems(2), row: '', children: '<p data-key="0"></p>' });
    const row = rowOf(list, 0);
    row.dataset.key = 1;
    await frames();
    expect(list.entryOf(row).index).to.equal(1);
  });

  it('shows the old rows until those of other items come', async () => {
    const list = await mount({ items, row: '' });
    render(list);
    await frames();
    list.items = makeItems(100, { from: 5000 });
    await beforePaint();
    expect(rowsOf(list).filter((row) => row.checkVisibility())).not.to.be.empty;
  });

  it("shows a server's rows until it has items", async () => {
    const children = '<p data-key="0">Row 0</p><p data-key="gone">Gone</p>';
    const list = await mount({ row: '', children });
    expect(rowsOf(list).map((row) => row.checkVisibility())).to.eql([true, true]);
    list.items = items;
    await frames();
    expect(rowsOf(list).map((row) => row.checkVisibility())).to.eql([true, false]);
  });

  it('keeps its entries from a list around it', async () => {
    const list = await mount({ row: '' });
    let heard = 0;
    list.parentNode.addEventListener('range-change', () => heard++);
    list.items = items;
    await oneEvent(list, 'range-change');
    expect(heard).to.equal(0);
  });

  it('publishes nothing for an equal array', async () => {
    const list = await mount({ items, row: '' });
    const { entries } = list;
    list.items = [...items];
    await list.updateComplete;
    expect(list.entries).to.equal(entries);
  });
});
