import { expect } from '@open-wc/testing';
import {
  BOX,
  beforePaint,
  eventually,
  expectFull,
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
  visibleRows,
} from './list-page.js';

const million = makeItems(1_000_000);
const mixedRows = makeItems(10_000, { size: mixed });

describe('<infinite-list>', () => {
  afterEach(() => scrollTo(0, 0));

  describe('that is not its own scroller', () => {
    it('follows the window', async () => {
      const list = await mount({ items: million, style: '' });
      await goTo(list, 700_000, 10, window);
      expect(topOf(list, 700_000, window)).to.be.closeTo(-10, 1);
      expectFull(list, window);
    });

    it('follows the nearest scroller, past boxes that only say overflow', async () => {
      const around = (list) =>
        `<section style="${BOX}"><div style="overflow-x:hidden">${list}</div></section>`;
      const list = await mount({ items: mixedRows, style: 'overflow:auto', around });
      const scroller = list.closest('section');
      await scroll(scroller, 5000);
      expectFull(list, scroller);
      expect(rowsOf(list).length).to.be.below(30);
    });

    it('finds a scroller through a slot', async () => {
      const list = await mount({ items: mixedRows, style: '' });
      const root = list.parentElement.attachShadow({ mode: 'open' });
      root.innerHTML = `<section style="${BOX}"><slot></slot></section>`;
      await frames(3);
      await scroll(root.firstChild, 5000);
      expectFull(list, root.firstChild);
    });

    for (const [name, style] of [
      ['the window', ''],
      ['a container', BOX],
    ]) {
      for (const anchoring of ['auto', 'none']) {
        it(`shows no gap in ${name} as a header comes and goes (anchoring ${anchoring})`, async () => {
          const around = (list) =>
            `<section style="${style};overflow-anchor:${anchoring}"><header></header>${list}</section>`;
          const list = await mount({ items: mixedRows, style: '', around });
          const scroller = style ? list.parentElement : window;
          await goTo(list, 300, 0, scroller);
          for (const height of [400, 0, 400, 3000, 0]) {
            list.previousElementSibling.style.height = `${height}px`;
            await frames();
            await eventually(() => expectFull(list, scroller));
          }
        });
      }
    }
  });

  for (const dir of ['ltr', 'rtl']) {
    it(`runs horizontally, ${dir}`, async () => {
      const row = '<div data-text="id" data-attr-style="width:{size}px"></div>';
      const list = await mount({ items: mixedRows, row, attributes: `horizontal dir=${dir}` });
      const side = dir === 'rtl' ? 'right' : 'left';
      const distance = (key) =>
        Math.abs(
          rowOf(list, key).getBoundingClientRect()[side] - list.getBoundingClientRect()[side],
        );
      expect(distance(0)).to.be.below(1);
      list.scrollToIndex(500);
      expect(distance(500)).to.be.below(1);
      list.scrollBy(dir === 'rtl' ? -20 : 20, 0);
      await beforePaint();
      expect(distance(500)).to.be.closeTo(20, 1);
      expect(rowOf(list, 500).offsetHeight).to.equal(list.clientHeight);
    });
  }

  describe('in columns', () => {
    const lineOf = (list, key) =>
      visibleRows(list).filter((row) => topOf(list, row.dataset.key) === topOf(list, key));

    it('puts a number of items in each line, which is as tall as its tallest', async () => {
      const list = await mount({ items: mixedRows, attributes: 'columns=3' });
      await goTo(list, 3001);
      expect(lineOf(list, 3001).map((row) => row.textContent)).to.eql(
        [3000, 3001, 3002].map((id) => `Row ${id}`),
      );
      expect(topOf(list, 3003)).to.be.closeTo(Math.max(...[3000, 3001, 3002].map(mixed)), 1);
    });

    it('fits columns of a least width, and keeps the first item in view as they change', async () => {
      const style = `${BOX};gap:10px`;
      const list = await mount({ items: makeItems(5000), attributes: 'columns="100 PX"', style });
      await goTo(list, 3000);
      expect(lineOf(list, 3000)).to.have.length(3);
      list.style.width = '700px';
      await until(() => lineOf(list, 3000).length === 6);
      expect(topOf(list, 3000)).to.be.closeTo(0, 1);
    });
  });
});
