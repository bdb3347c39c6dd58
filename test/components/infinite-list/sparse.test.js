import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  PLACEHOLDER,
  expectStill,
  frames,
  makeItems,
  makeServer,
  makeSource,
  mount,
  partOf,
  rowOf,
  scroll,
  topOf,
  until,
  visibleKeys,
  visibleRows,
} from './list-page.js';
import { captureWarnings } from '../../support/capture-warnings.js';

const open = (source, options) =>
  mount({ source, sparse: true, children: PLACEHOLDER, ...options });
const isLoaded = (list) => list.state !== 'loading' && !list.querySelector('.skeleton');
const showsItems = (list) => visibleRows(list).every((row) => !row.matches('.skeleton'));
const keysFrom = (first) => makeItems(6, { from: first }).map(({ id }) => String(id));

describe('<infinite-list sparse>', () => {
  const warnings = captureWarnings();

  it('spans every item, and jumps far with the pages in view alone', async () => {
    const source = makeSource(100_000);
    const list = await open(source);
    expect([list.total, list.scrollHeight]).to.eql([100_000, 5_000_000]);
    expect(await list.scrollToIndex(75_000)).to.be.true;
    expect(topOf(list, 75_000)).to.be.closeTo(0, 1);
    expect(source.requests.map(({ page }) => page)).to.eql([1, 3750, 3751]);
    expect(warnings).to.eql([]);
  });

  it('has entries without items, and placeholders, until their page comes', async () => {
    const source = makeServer(makeItems(1000));
    const list = await open(source);
    source.held = true;
    const arrival = list.scrollToIndex(500);
    expect(list.entries.map(({ item }) => item)).to.eql(list.entries.map(() => undefined));
    expect(visibleRows(list).map((row) => row.className)).to.eql(Array(6).fill('skeleton'));
    await expect(list).to.be.accessible();
    source.release();
    await arrival;
    expect(visibleKeys(list)).to.eql(keysFrom(500));
    const { ariaPosInSet, ariaSetSize } = rowOf(list, 500).assignedSlot.parentNode;
    expect([ariaPosInSet, ariaSetSize]).to.eql(['501', '1000']);
  });

  it('asks for nothing while it is dragged, and for the pages in view once it rests', async () => {
    const source = makeSource(100_000);
    const list = await open(source);
    for (let step = 0; step < 30; step++) await scroll(list, 100_000);
    expect(source.requests).to.have.length(1);
    await until(() => showsItems(list));
    expect(visibleKeys(list)).to.eql(keysFrom(60_000));
    expect(source.requests).to.have.length(3);
  });

  it('aborts the pages that have left the view, and gives up on the row', async () => {
    const source = makeServer(makeItems(10_000));
    const list = await open(source);
    source.held = true;
    const arrival = list.scrollToIndex(5005);
    await scroll(list, 100_000);
    expect(source.requests[1].signal.aborted).to.be.true;
    expect(await arrival).to.be.false;
  });

  it('drops far pages, but not that of the row with the focus', async () => {
    const list = await open(makeSource(100_000), { row: '<p style="height:50px"><input></p>' });
    const field = rowOf(list, 2).firstChild;
    field.focus();
    for (let index = 1000; index < 60_000; index += 1000) await list.scrollToIndex(index);
    expect(list.items.length).to.be.at.most(1000);
    expect(document.activeElement).to.equal(field);
  });

  it('goes to the last of all items with End', async () => {
    const list = await open(makeSource(100_000));
    list.focus();
    await sendKeys({ press: 'End' });
    await until(() => rowOf(list, 99_999));
    expect(topOf(list, 99_999)).to.be.closeTo(250, 1);
  });

  it('shows Retry in the place of a page that fails, while the others go on', async () => {
    const source = makeServer(makeItems(1000));
    source.failing.add(26);
    const list = await open(source);
    expect(await list.scrollToIndex(501)).to.be.false;
    await list.scrollToIndex(498);
    const button = partOf(list, 'button');
    const { x, y, width, height } = button.getBoundingClientRect();
    expect(list.shadowRoot.elementsFromPoint(x + width / 2, y + height / 2)).to.include(button);
    expect(partOf(list, 'status').getBoundingClientRect().top).to.be.above(topOf(list, 499) + 49);
    await expect(list).to.be.accessible();
    source.failing.clear();
    await expectStill(list, 498, () => button.click());
    expect(visibleKeys(list)).to.eql(keysFrom(498));
  });

  it('returns to its row without the pages before it', async () => {
    const options = { attributes: 'id=returning-sparse' };
    const list = await open(makeSource(100_000), options);
    await list.scrollToIndex(50_010);
    await scroll(list, 13);
    rowOf(list, 50_011).click();
    history.pushState(null, '', '#detail');
    list.remove();
    await frames(1);
    history.back();
    await until(() => !location.hash);
    const source = makeServer(makeItems(100_003, { from: -3 }));
    const again = await open(source, options);
    await until(() => rowOf(again, 50_010));
    expect(topOf(again, 50_010)).to.be.closeTo(-13, 1);
    expect(source.requests.length).to.be.at.most(3);
  });

  it('updates an item, and says that it cannot add or remove one', async () => {
    const list = await open(makeSource(100));
    list.updateItem({ id: 2, name: 'New', size: 50 });
    expect([list.removeItem(3), list.removeItem(4)]).to.eql([false, false]);
    await list.updateComplete;
    expect(rowOf(list, 2)).to.have.text('New');
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('removeItem is not supported with sparse');
  });

  for (const [need, options] of [
    [
      'gives no cursor',
      {
        source: ({ cursor = 0 }) => ({
          items: makeItems(20, { from: cursor }),
          next: cursor + 20,
          total: 900,
        }),
      },
    ],
    ['the total', { source: ({ offset }) => makeItems(20, { from: offset }) }],
    [
      '{page} or {offset}',
      { src: '/api/products?cursor={cursor}', row: '<p style="height:50px"></p>' },
    ],
  ]) {
    it(`warns once and pages in order without what it needs: ${need}`, async () => {
      const list = await open(undefined, options);
      await list.scrollToIndex(70);
      expect(list.items.length).to.be.within(80, 120);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include('sparse needs').and.include(need);
    });
  }

  describe('on a server that changes or misleads', () => {
    /** Reads the list a screen at a time, and gives the key of each row once, in order. */
    async function readAll(list, between) {
      const seen = new Set();
      for (let isAtEnd = false; !isAtEnd;) {
        await until(() => list.state === 'error' || (list.state !== 'loading' && showsItems(list)));
        if (list.state === 'error') break;
        const keys = visibleKeys(list);
        expect(keys.join()).not.to.include('#');
        for (const key of keys) seen.add(Number(key));
        const last = list.entryOf(rowOf(list, keys.at(-1))).index;
        isAtEnd = last === list.total - 1;
        between?.();
        await list.scrollToIndex(last);
      }
      return [...seen];
    }
    const upTo = (count) => Array.from({ length: count }, (_, id) => id);
    const serve =
      (count, total, cap = Infinity) =>
      ({ page, limit }) => {
        const from = (page - 1) * limit;
        return {
          items: makeItems(Math.max(0, Math.min(limit, cap, count - from)), { from }),
          total,
        };
      };

    for (const [name, source, count] of [
      ['a total that is a little too high', serve(93, 97), 93],
      [
        'a total that is too high, if the last page says that it is',
        (request) => ({ ...serve(80, 500)(request), next: request.page < 4 }),
        80,
      ],
      ['a total that is too low', serve(93, 50), 93],
      ['a limit that it caps', serve(93, 93, 7), 93],
    ]) {
      it(`shows every row under ${name}`, async () => {
        const list = await open(source);
        expect(await readAll(list)).to.eql(upTo(count));
        expect(list.total).to.equal(count);
      });
    }

    for (const [name, change] of [
      ['deleted', (all) => all[0].id < 8 && all.shift()],
      ['inserted', (all) => all.unshift({ ...all[0], id: all[0].id - 1 })],
    ]) {
      it(`skips and repeats no row as earlier ones are ${name}`, async () => {
        const all = makeItems(120);
        const list = await open(makeServer(all));
        expect(await readAll(list, () => change(all))).to.eql(upTo(120));
      });
    }

    it('shows no old row beside shifted ones when part of a refresh fails', async () => {
      const all = makeItems(200);
      const source = makeServer(all);
      const list = await open(source);
      await list.scrollToIndex(17);
      all.shift();
      source.failing.add(1);
      await list.refresh();
      expect(list.state).to.equal('error');
      for (const { index, item } of list.entries) expect(item).to.be.oneOf([all[index], undefined]);
    });

    it('does not take a 404 for the end, while the total says that the page exists', async () => {
      const api = `/api/@${Math.random().toString(36).slice(2)}`;
      const switches = { fail: 'always', status: 404, only: 'page=2' };
      await fetch(`${api}/switches`, { method: 'PUT', body: JSON.stringify(switches) });
      const row = '<p style="height:50px"></p>';
      const list = await open(undefined, { src: `${api}/products?page={page}`, row });
      expect(await list.scrollToIndex(22)).to.be.false;
      expect([list.state, list.total]).to.eql(['error', 1_000_000]);
    });

    it('reads on when its total is only the length of each page', async () => {
      const { fetch } = window;
      window.fetch = async ({ url }) => {
        const from = Number(new URL(url).searchParams.get('offset'));
        const items = makeItems(Math.max(0, Math.min(20, 47 - from)), { from });
        return Response.json({ items, total: items.length });
      };
      try {
        const list = await open(undefined, { src: '/page-totals?offset={offset}' });
        await list.scrollToIndex(46);
        expect(list.items).to.have.length(47);
      } finally {
        window.fetch = fetch;
      }
    });

    it('shows its error in view when the first page is empty despite a total', async () => {
      const list = await open(() => ({ items: [], total: 500 }));
      expect(partOf(list, 'error-message').textContent).to.include('has 0 items');
      expect(list.scrollHeight).to.equal(list.clientHeight);
    });

    it('ends where the list now does, after it has shrunk', async () => {
      const all = makeItems(5000);
      const server = makeServer(all);
      const list = await open((request) => (request.offset < all.length ? server(request) : []));
      all.length = 300;
      await list.scrollToIndex(4000);
      await until(() => rowOf(list, 299) && isLoaded(list));
      expect(list.total).to.equal(300);
    });

    for (const [cause, source] of [
      [
        'has 17 items',
        ({ offset }) => ({ items: makeItems(offset ? 17 : 20, { from: offset }), total: 500 }),
      ],
      ['has 0 items', serve(20, 500)],
      ['Two pages have the same items', () => ({ items: makeItems(20), total: 500 })],
    ]) {
      it(`names the cause: ${cause}`, async () => {
        const list = await open(source);
        void list.scrollToIndex(18);
        expect((await oneEvent(list, 'page-error')).detail.error.message).to.include(cause);
      });
    }
  });
});
