import { expect, oneEvent } from '@open-wc/testing';
import {
  expectFull,
  frames,
  makeItems,
  makeSource,
  mount,
  rowsOf,
  scroll,
  topOf,
  until,
} from './list-page.js';

const ids = (list) => list.items.map(({ id }) => id);
const pagesOf = (source) => source.requests.map(({ page }) => page);

describe('<infinite-list> changing its query', () => {
  it('keeps the old rows until a new query answers, and aborts the one before', async () => {
    let answer;
    const source = (request) => {
      source.requests.push(request);
      if (!request.params.q) return { items: makeItems(100), next: null };
      return new Promise((resolve) => (answer = resolve));
    };
    source.requests = [];
    const list = await mount({ source });
    await scroll(list, 1000);
    for (const q of ['ab', 'abcd']) {
      list.params = { q };
      await frames();
    }
    expect(source.requests.map(({ signal }) => signal.aborted).slice(1)).to.eql([true, false]);
    expect(list.matches(':state(stale)')).to.be.true;
    expectFull(list);
    answer({ items: makeItems(50, { from: 10 }), next: null });
    await oneEvent(list, 'list-end');
    expect(topOf(list, 10)).to.equal(0);
  });

  it('does not start again for equal params or a new function', async () => {
    const source = makeSource(100);
    const list = await mount({ source, params: { a: 1, b: 2 } });
    const later = makeSource(100);
    Object.assign(list, { source: later, params: { b: 2, a: '1' } });
    await frames();
    await scroll(list, 600);
    await until(() => later.requests.length);
    expect([pagesOf(source), pagesOf(later)]).to.eql([[1], [2]]);
  });

  it('drops the rows of the old query when the new one fails, but not on a reload', async () => {
    let fails = false;
    const before = () => fails && Promise.reject(new Error('No'));
    const list = await mount({ source: makeSource(100, { before }) });
    fails = true;
    list.reload();
    await oneEvent(list, 'page-error');
    expect(list.items).to.have.length(20);
    list.params = { q: 'x' };
    await oneEvent(list, 'page-error');
    expect(rowsOf(list)).to.be.empty;
    fails = false;
    list.retry();
    await oneEvent(list, 'page-load');
    expectFull(list);
  });

  it('changes between pages and given items with nothing left of the other', async () => {
    const list = await mount({ source: makeSource(3) });
    Object.assign(list, { source: undefined, items: makeItems(2, { from: 50 }) });
    await frames();
    expect(ids(list)).to.eql([50, 51]);
    list.source = makeSource(3);
    await oneEvent(list, 'list-end');
    expect(ids(list)).to.eql([0, 1, 2]);
    list.source = undefined;
    await frames();
    expect([list.state, rowsOf(list)]).to.eql(['idle', []]);
  });
});
