import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { itExcept, sendWheel } from '../../support/engine.js';
import {
  BOX,
  beforePaint,
  expectFull,
  firstVisible,
  frames,
  goTo,
  makeItems,
  mixed,
  mount,
  rowOf,
  rowsOf,
  scroll,
  topOf,
  until,
} from './list-page.js';

const million = makeItems(1_000_000);
const mixedRows = makeItems(10_000, { size: mixed });
const bottomOf = (list, key) => topOf(list, key) + rowOf(list, key).offsetHeight;

const CUT_SHORT = {
  webkit: 'it ends the scroll animation of any shadow host whose children change',
};

describe('<infinite-list> scrolling', () => {
  afterEach(() => scrollTo(0, 0));

  it('renders only the rows near the viewport', async () => {
    const list = await mount({ items: mixedRows });
    expectFull(list);
    expect(rowsOf(list).length).to.be.below(20);
    expect(rowsOf(list)[0].textContent).to.equal('Row 0');
  });

  it('leaves no frame blank, and raises no ResizeObserver error, over 1,000 mixed rows', async () => {
    const errors = [];
    const note = ({ message }) => errors.push(message);
    addEventListener('error', note);
    const list = await mount({ items: mixedRows });
    while (firstVisible(list) < 1000) {
      await scroll(list, 590);
      expectFull(list);
    }
    removeEventListener('error', note);
    expect(errors).to.eql([]);
  });

  it('keeps the order of the document equal to the order on screen', async () => {
    const list = await mount({ items: mixedRows });
    for (const distance of [500, 500, -400, 90_000, -550, -550, 200]) {
      await scroll(list, distance);
      const keys = rowsOf(list).map((row) => row.dataset.key);
      expect(keys).to.eql(list.entries.map(({ key }) => key));
      expectFull(list);
    }
  });

  async function scrollUpOverUnmeasuredRows(step) {
    const list = await mount({ items: makeItems(200, { size: (id) => (id < 15 ? 30 : 95) }) });
    await goTo(list, 50);
    while (firstVisible(list) > 4) {
      const key = firstVisible(list);
      const top = topOf(list, key);
      await step(list, -120);
      expect(topOf(list, key)).to.be.closeTo(top + 120, 1);
    }
    await step(list, -500);
    expect(topOf(list, 0)).to.be.closeTo(0, 0.5);
  }

  it('moves 1:1 with the wheel up over rows that it has never measured, to the first', () =>
    scrollUpOverUnmeasuredRows((list, distance) => {
      list.dispatchEvent(new WheelEvent('wheel'));
      return scroll(list, distance);
    }));

  itExcept({ webkit: 'without scrollend, steps look like a smooth scroll that a write would end' })(
    "does so with a script's steps",
    () => scrollUpOverUnmeasuredRows(scroll),
  );

  async function scrollSmoothlyToTop(options) {
    const items = makeItems(500, { size: (id) => (id < 15 ? 30 : 95) });
    const list = await mount({ items, ...options });
    const scroller = list.closest('section') ?? list;
    await goTo(list, 150, 0, scroller);
    scroller.scrollTo({ top: 0, behavior: 'smooth' });
    await until(() => rowOf(list, 0) && Math.abs(topOf(list, 0, scroller)) < 1);
    expectFull(list, scroller);
  }

  it('lets a smooth scroll of a box around it run to the first row', () =>
    scrollSmoothlyToTop({
      style: '',
      around: (list) => `<section style="${BOX}">${list}</section>`,
    }));

  itExcept(CUT_SHORT)('lets a smooth scroll of its own do so', () => scrollSmoothlyToTop());

  for (const [align, position] of [
    ['start', (list, key) => topOf(list, key)],
    ['center', (list, key) => (topOf(list, key) + bottomOf(list, key)) / 2 - 150],
    ['end', (list, key) => bottomOf(list, key) - 300],
  ]) {
    it(`scrolls to an index at the ${align} within a pixel, at once`, async () => {
      const list = await mount({ items: mixedRows });
      for (const index of [7777, 20, 5003]) {
        list.scrollToIndex(index, { align });
        expect(position(list, index)).to.be.closeTo(0, 1);
        await frames();
        expect(position(list, index)).to.be.closeTo(0, 1);
      }
    });
  }

  it('scrolls as little as it can to the nearest', async () => {
    const list = await mount({ items: makeItems(100) });
    list.scrollToIndex(3, { align: 'nearest' });
    expect(list.scrollTop).to.equal(0);
    list.scrollToIndex(40, { align: 'nearest' });
    expect(bottomOf(list, 40)).to.be.closeTo(300, 1);
    list.scrollToIndex(20, { align: 'nearest' });
    expect(topOf(list, 20)).to.be.closeTo(0, 1);
  });

  it('takes an index past the end for the last, and one given before there are items', async () => {
    const list = await mount();
    list.scrollToIndex(5000);
    list.items = makeItems(300, { size: mixed });
    await frames();
    expect(bottomOf(list, 299)).to.be.closeTo(300, 1);
    expectFull(list);
  });

  it('keeps the row that it scrolls to clear of a sticky header', async () => {
    const children = '<div style="position:sticky;top:0;height:40px">Name</div>';
    const list = await mount({ items: mixedRows, children });
    await goTo(list, 700);
    expect(topOf(list, 700)).to.be.closeTo(40, 1);
    const header = list.querySelector('div').getBoundingClientRect();
    expect(header.top).to.be.closeTo(list.getBoundingClientRect().top, 1);
  });

  it('shows no gap as a header of its own comes and goes', async () => {
    const style = `${BOX};overflow-anchor:none`;
    const list = await mount({ items: mixedRows, style, children: '<header></header>' });
    await goTo(list, 300);
    for (const height of [400, 0, 3000]) {
      list.querySelector('header').style.height = `${height}px`;
      await frames(3);
      expectFull(list);
    }
  });

  it('counts margins and the gap, and no transform', async () => {
    const row = '<p style="height:30px;margin:5px;scale:0.5;transform-origin:top"></p>';
    const list = await mount({ items: makeItems(100), row, style: `${BOX};gap:10px` });
    expect(list.scrollHeight).to.equal(100 * 50 - 10);
    await goTo(list, 60);
    expect(topOf(list, 60)).to.be.closeTo(5, 1);
  });

  it('fills a max-height in its first frame', async () => {
    const list = await mount({ style: 'max-height:400px;overflow:auto' });
    list.items = mixedRows;
    await list.updateComplete;
    expect(list.clientHeight).to.equal(400);
    expectFull(list);
  });

  it('keeps its first row when its columns or its axis change', async () => {
    const row = '<div style="width:60px;height:50px"></div>';
    const list = await mount({ items: mixedRows, row });
    await goTo(list, 600);
    list.columns = 4;
    await frames();
    expect(topOf(list, 600)).to.be.closeTo(0, 1);
    list.horizontal = true;
    await frames();
    const { left } = rowOf(list, 600).getBoundingClientRect();
    expect(left).to.be.closeTo(list.getBoundingClientRect().left, 1);
  });

  it('works inside a scaled box', async () => {
    const around = (list) => `<div style="scale:0.5">${list}</div>`;
    const list = await mount({ items: mixedRows, around });
    await goTo(list, 4000, 20);
    expect(topOf(list, 4000)).to.be.closeTo(-10, 1);
    expectFull(list);
  });

  it('stays bounded when rows have no height', async () => {
    const list = await mount({ items: makeItems(50_000, { size: 0 }) });
    expect(rowsOf(list).length).to.be.below(1000);
  });

  describe('with 1,000,000 rows', () => {
    it('reaches the last, the middle and the first by the scrollbar', async () => {
      const list = await mount({ items: million });
      await scroll(list, list.scrollHeight);
      expect(bottomOf(list, 999_999)).to.be.closeTo(300, 1);
      await scroll(list, -list.scrollHeight / 2);
      expect(firstVisible(list)).to.be.closeTo(500_000, 100);
      expectFull(list);
      await scroll(list, -list.scrollHeight);
      expect(topOf(list, 0)).to.equal(0);
    });

    itExcept(CUT_SHORT)('moves 1:1 with the wheel, however fast', async () => {
      const list = await mount({ items: million });
      await goTo(list, 600_000);
      const { x, y } = list.getBoundingClientRect();
      await sendWheel({ position: [Math.round(x + 50), Math.round(y + 50)], deltaY: 100 });
      await until(() => firstVisible(list) > 600_000);
      expect(firstVisible(list)).to.be.below(600_005);
      // Engines differ in how far one turn goes, so the rows are compared with the scroller.
      const [key, before] = [firstVisible(list), list.scrollTop];
      const top = topOf(list, key);
      list.dispatchEvent(new WheelEvent('wheel'));
      list.scrollTop = before + 5000;
      await beforePaint();
      expect(topOf(list, key + 100)).to.be.closeTo(top, 1);
    });

    it('scrolls to any index within a pixel', async () => {
      const list = await mount({ items: million });
      for (const index of [999_990, 123_457, 876_543, 1001]) {
        await goTo(list, index);
        expect(topOf(list, index)).to.be.closeTo(0, 1);
      }
    });

    it('goes to the ends with Home and End', async () => {
      const list = await mount({ items: million });
      list.focus();
      await sendKeys({ press: 'End' });
      expect(bottomOf(list, 999_999)).to.be.closeTo(300, 1);
      await sendKeys({ press: 'Home' });
      expect(topOf(list, 0)).to.equal(0);
    });

    itExcept(CUT_SHORT)('goes on by a screen with the Page keys', async () => {
      const list = await mount({ items: million });
      list.focus();
      await goTo(list, 400_000);
      await sendKeys({ press: 'PageDown' });
      // How far a page goes depends on the engine.
      await until(() => firstVisible(list) > 400_000);
      expect(firstVisible(list)).to.be.at.most(400_006);
    });
  });
});
