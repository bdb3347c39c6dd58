import { expect, oneEvent } from '@open-wc/testing';
import { traffic } from '../../../core/fetch/shared-traffic.ts';
import {
  BOX,
  expectFull,
  frames,
  makeItems,
  makeSource,
  mixed,
  mount,
  partOf,
  rowOf,
  rowsOf,
  scroll,
  topOf,
  until,
} from './list-page.js';
import { captureWarnings } from '../../support/capture-warnings.js';

const NAME = '<div style="height:50px" data-text="name"></div>';
const pagesOf = (source) => source.requests.map(({ page }) => page);
const scopedApi = () => `/api/@${Math.random().toString(36).slice(2)}`;
const statsOf = async (api, query = '') => (await fetch(`${api}/stats?${query}`)).json();
const setSwitches = (api, switches) =>
  fetch(`${api}/switches`, { method: 'PUT', body: JSON.stringify(switches) });

/** A source whose pages from `first` on wait for `release()`. */
function heldSource(count, first = 2) {
  const waiting = [];
  const before = ({ page }) => page >= first && new Promise((resolve) => waiting.push(resolve));
  return Object.assign(makeSource(count, { before }), { release: () => waiting.shift()() });
}

describe('<infinite-list> paging', () => {
  const warnings = captureWarnings();
  afterEach(() => scrollTo(0, 0));

  it('loads small pages until the viewport is full, and again after a resize', async () => {
    const source = makeSource(1000, { size: 40 });
    const list = await mount({ source, pageSize: 5, style: 'height:900px;overflow:auto' });
    await until(() => list.state === 'more');
    expectFull(list);
    expect(list.items.length).to.be.below(60);
    list.style.height = '2500px';
    await until(() => list.items.length > 100 && list.state === 'more');
    expectFull(list);
  });

  it('asks once for a page, however many scrolls there are while it loads', async () => {
    const source = heldSource(1000);
    const list = await mount({ source });
    for (let n = 0; n < 50; n++) await scroll(list, n % 2 ? -590 : 600);
    expect(pagesOf(source)).to.eql([1, 2]);
    expect(list.matches(':state(loading)')).to.be.true;
  });

  it('keeps its rows when a page keeps failing, and Retry asks for that page', async () => {
    const api = scopedApi();
    await setSwitches(api, { fail: 'always', status: 500, only: 'page=2' });
    const list = await mount({ src: `${api}/products?page={page}`, row: NAME });
    await until(() => list.state === 'more');
    const failed = oneEvent(list, 'page-error');
    await scroll(list, 2000);
    expect((await failed).detail.error.status).to.equal(500);
    await scroll(list, 2000);
    expect(list.items).to.have.length(20);
    expect(rowOf(list, list.items[19].id)).to.exist;
    expect(partOf(list, 'error-message').checkVisibility()).to.be.true;
    expect((await statsOf(api)).requests).to.equal(1 + 4);
    expect(warnings).to.eql([]);

    await setSwitches(api, {});
    partOf(list, 'button').click();
    expect((await oneEvent(list, 'page-load')).detail.page).to.equal(2);
    expect(list.items).to.have.length(40);
  });

  it('starts again when traffic is reset during a page', async () => {
    const api = scopedApi();
    await setSwitches(api, { hold: 'head', only: 'page=2' });
    const list = await mount({ src: `${api}/products?page={page}`, row: NAME });
    await until(() => list.state === 'more');
    await scroll(list, 2000);
    await statsOf(api, 'held=1');
    traffic.reset();
    expect((await oneEvent(list, 'page-load')).detail.page).to.equal(1);
    expect(list.items).to.have.length(20);
  });

  it('gives up on a source after its timeout', async () => {
    const list = await mount({ source: () => new Promise(() => {}), attributes: 'timeout=1ms' });
    await until(() => list.state === 'error');
    expect(partOf(list, 'error-message').textContent).to.equal('Timed out after 1 ms');
  });

  it('tells the author of a response that it cannot read', async () => {
    const list = await mount({ src: `${scopedApi()}/echo` });
    await until(() => list.state === 'error');
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.match(/^<infinite-list>: .*items-path/);
  });

  it('shows a row once when a shifted page repeats it', async () => {
    const pages = [makeItems(3), makeItems(3, { from: 2 })];
    const list = await mount({ source: ({ page }) => ({ items: pages[page - 1] ?? [] }) });
    await until(() => list.state === 'end');
    expect(rowsOf(list).map((row) => row.dataset.key)).to.eql(['0', '1', '2', '3', '4']);
  });

  for (const zoom of [0.9, 1.1]) {
    it(`loads on to the end at a zoom of ${zoom}`, async () => {
      const source = makeSource(100, { size: mixed });
      const list = await mount({ source, style: `${BOX};zoom:${zoom}` });
      while (list.state !== 'end') await scroll(list, 100_000);
      await scroll(list, 100_000);
      expect(topOf(list, 99)).to.be.within(0, 300);
    });
  }

  it('asks earlier for the next page of a reader who scrolls fast', async () => {
    const before = () => frames(10);
    const source = makeSource(1000, { before });
    const list = await mount({ source, pageSize: 60 });
    await until(() => list.state === 'more');
    while (source.requests.length < 2) await scroll(list, 200);
    // At rest the page would be asked for one viewport before the last row shows.
    expect(list.scrollTop).to.be.below(60 * 50 - 2 * 300 - 200);
  });

  it('loads the pages up to an index that it is sent to', async () => {
    const list = await mount({ source: makeSource(1000, { size: mixed }) });
    list.scrollToIndex(519);
    await until(() => rowOf(list, 519) && list.state === 'more');
    expect(topOf(list, 519)).to.be.closeTo(0, 1);
  });

  it('goes to an index that it is sent to along with a new query', async () => {
    const list = await mount({ source: makeSource(1000) });
    list.params = { q: 'x' };
    list.scrollToIndex(70);
    await until(() => rowOf(list, 70));
    expect(topOf(list, 70)).to.equal(0);
  });

  it('loads only by its button when manual', async () => {
    const source = makeSource(40);
    const list = await mount({ source, attributes: 'manual' });
    await scroll(list, 2000);
    await frames();
    expect(pagesOf(source)).to.eql([1]);
    const button = partOf(list, 'button');
    button.click();
    await oneEvent(list, 'list-end');
    expect(list.items).to.have.length(40);
    expect(button.hidden).to.be.true;
    expect(document.activeElement).to.equal(list);
  });

  it('loads one page only while it is hidden', async () => {
    const source = makeSource(1000);
    const list = await mount({ source, pageSize: 2, attributes: 'hidden' });
    await frames(3);
    expect(pagesOf(source)).to.eql([1]);
    list.hidden = false;
    await until(() => list.items.length >= 12);
    expectFull(list);
  });

  it('does not chase the footer of the page', async () => {
    const around = (list) => `${list}<footer style="height:200px"></footer>`;
    const source = makeSource(10_000);
    const list = await mount({ source, style: '', around });
    await scroll(window, 100_000);
    await frames(10);
    expect(list.items.length).to.be.at.most(80);
  });

  it('aborts its request when removed, and asks again when put back', async () => {
    const source = heldSource(100, 1);
    const list = await mount({ source });
    const parent = list.parentNode;
    list.remove();
    await frames();
    expect(source.requests[0].signal.aborted).to.be.true;
    parent.append(list);
    await frames();
    expect(pagesOf(source)).to.eql([1, 1]);
  });

  it('shows its total in an output, before it or after it', async () => {
    const around = (list) =>
      `<output for="rows"></output>${list}<output for="x rows" lang="de" data-format="number"></output>`;
    const list = await mount({ source: makeSource(1234), attributes: 'id=rows', around });
    const texts = () => [...list.parentNode.querySelectorAll('output')].map(({ value }) => value);
    expect(texts()).to.eql(['1234', '1.234']);
    list.removeItem(0);
    await list.updateComplete;
    expect(texts()).to.eql(['1233', '1.233']);
  });

  it('keeps its nodes and listeners flat through 100,000 paged rows', async () => {
    const list = await mount({ source: makeSource(100_000, { size: mixed }), pageSize: 5000 });
    const nodes = () => [list, list.shadowRoot].flatMap((root) => [...root.querySelectorAll('*')]);
    const everSeen = new Set();
    const { addEventListener } = EventTarget.prototype;
    let listeners = 0;
    EventTarget.prototype.addEventListener = function (...parameters) {
      if (!(this instanceof AbortSignal)) listeners++;
      addEventListener.apply(this, parameters);
    };
    try {
      while (!rowOf(list, 99_999)) {
        await scroll(list, 200_000);
        for (const node of nodes()) everSeen.add(node);
      }
    } finally {
      EventTarget.prototype.addEventListener = addEventListener;
    }
    expect(everSeen.size).to.be.below(120);
    expect(listeners).to.equal(0);
  });
});
