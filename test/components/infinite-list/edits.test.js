import { expect, oneEvent } from '@open-wc/testing';
import { makeItems, makeServer, mount, until } from './list-page.js';

const ids = (items) => items.map(({ id }) => id);

/** A manual list of four rows a page, from a server that holds `all`. */
async function open(all, before) {
  const source = async ({ offset, limit }) => {
    await before?.(offset);
    return { items: all.slice(offset, offset + limit), total: all.length };
  };
  return mount({ source, pageSize: 4, manual: true });
}

function loadPage(list) {
  list.loadMore();
  return oneEvent(list, 'page-load');
}

describe('<infinite-list> edited between pages', () => {
  const removals = {
    removeItem: (list) => list.removeItem(1),
    'setting items': (list) => (list.items = list.items.filter(({ id }) => id !== 1)),
  };
  for (const [way, remove] of Object.entries(removals)) {
    for (const atServer of [true, false]) {
      it(`skips no row after ${way}, if the server ${atServer ? 'deleted' : 'kept'} it`, async () => {
        const all = makeItems(14);
        const list = await open(all);
        if (atServer) all.splice(1, 1);
        remove(list);
        while (list.state !== 'end') {
          expect(list.total).to.equal(13);
          await loadPage(list);
        }
        expect(ids(list.items)).to.eql(ids(makeItems(14)).filter((id) => id !== 1));
      });
    }
  }

  it('counts once a row that it and the server have both added', async () => {
    const all = makeItems(14);
    const list = await open(all);
    all.unshift(...makeItems(1, { from: 99 }));
    list.addItems([all[0]], { at: 'start' });
    while (list.state !== 'end') {
      expect(list.total).to.equal(15);
      await loadPage(list);
    }
    expect(list.items).to.eql(all);
  });

  it('applies edits to rows whose page is on its way, and skips no row after it', async () => {
    const all = makeItems(60);
    const source = makeServer(all);
    const list = await mount({ source, manual: true });
    source.held = true;
    const loaded = loadPage(list);
    await until(() => source.requests.length === 2);
    all.splice(25, 1);
    list.removeItem(25);
    list.updateItem({ id: 30, name: 'Edited' });
    source.release();
    await loaded;
    while (list.state !== 'end') await loadPage(list);
    expect(ids(list.items)).to.eql(ids(all));
    expect(list.items[29].name).to.equal('Edited');
  });

  it('forgets no edit while a page is on its way, however many follow it', async () => {
    const source = makeServer(makeItems(60));
    const list = await mount({ source, manual: true });
    source.held = true;
    const loaded = loadPage(list);
    await until(() => source.requests.length === 2);
    list.removeItem(25);
    list.updateItem({ id: 30, name: 'Edited' });
    for (const item of makeItems(5000, { from: 100 })) {
      list.updateItem(item);
      list.removeItem(item.id);
    }
    source.release();
    await loaded;
    expect(ids(list.items)).not.to.include(25);
    expect(list.items[29].name).to.equal('Edited');
  });

  it('takes edits while a page is on its way', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const list = await open(makeItems(12), (offset) => offset && held);
    list.manual = false;
    await until(() => list.state === 'loading');
    list.addItems(makeItems(1, { from: 5 }), { at: 'start' });
    list.removeItem(1);
    list.removeItem(6);
    release();
    await oneEvent(list, 'list-end');
    expect(ids(list.items)).to.eql([5, 0, 2, 3, 4, 7, 8, 9, 10, 11]);
    expect(list.total).to.equal(10);
  });
});
