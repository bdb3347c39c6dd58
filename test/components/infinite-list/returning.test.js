import { expect } from '@open-wc/testing';
import {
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

const stored = () => sessionStorage.getItem('sluice-list-places');

describe('<infinite-list> under a router', () => {
  let visit = 0;
  const open = (options) => mount({ attributes: `id=list-${visit}`, ...options });
  beforeEach(() => {
    visit++;
    sessionStorage.clear();
  });

  /** Goes to another view as a router does, and comes back. */
  async function leaveAndReturn(list) {
    history.pushState(null, '', '#detail');
    list.remove();
    await frames(1);
    history.back();
    await until(() => !location.hash);
  }

  async function readTo(list, index) {
    list.scrollToIndex(index);
    await until(() => rowOf(list, index) && list.state !== 'loading');
    await scroll(list, 13);
    await until(() => stored()?.includes('"inset":13'));
  }

  it('loads its pages again and returns to the same pixel', async () => {
    const source = makeSource(2000, { size: mixed });
    const list = await open({ source });
    await readTo(list, 500);
    await leaveAndReturn(list);
    const again = await open({ source });
    await until(() => rowOf(again, 500));
    expect(topOf(again, 500)).to.be.closeTo(-13, 1);
  });

  it('returns to the place of a reader who left in the middle of a scroll', async () => {
    const items = makeItems(2000, { size: mixed });
    const list = await open({ items });
    await goTo(list, 500, 13);
    rowOf(list, 501).click();
    await leaveAndReturn(list);
    expect(topOf(await open({ items }), 500)).to.be.closeTo(-13, 1);
  });

  it('returns to the same row although newer ones have come', async () => {
    const list = await open({ items: makeItems(2000) });
    await readTo(list, 500);
    await leaveAndReturn(list);
    const again = await open({ items: makeItems(2007, { from: -7 }) });
    expect(topOf(again, 500)).to.be.closeTo(-13, 1);
  });

  it('returns to an older message of a chat', async () => {
    const options = { source: makeSource(500, { size: mixed }), anchor: 'end' };
    const list = await open(options);
    while (list.items.length < 80) await scroll(list, -500);
    const key = firstVisible(list);
    const top = topOf(list, key);
    rowOf(list, key).click();
    await leaveAndReturn(list);
    const again = await open(options);
    await until(() => rowOf(again, key));
    expect(topOf(again, key)).to.be.closeTo(top, 1);
  });

  it('stores nothing of its items or its query', async () => {
    const items = makeItems(100).map((item) => ({ ...item, id: `secret-${item.id}` }));
    const list = await open({ source: () => ({ items, next: null }), params: { q: 'secret' } });
    await goTo(list, 50);
    await until(stored);
    expect(stored()).not.to.match(/secret|Row/);
  });

  it('starts at the top when it is made anew on the same page', async () => {
    const items = makeItems(2000);
    const list = await open({ items });
    await readTo(list, 500);
    list.remove();
    await frames(1);
    expect((await open({ items })).scrollTop).to.equal(0);
  });

  it('starts at the top when what was stored is spoilt', async () => {
    const items = makeItems(2000);
    const list = await open({ items });
    await readTo(list, 500);
    await leaveAndReturn(list);
    sessionStorage.setItem('sluice-list-places', stored().replace('500', '"x"'));
    expect((await open({ items })).scrollTop).to.equal(0);
  });
});
