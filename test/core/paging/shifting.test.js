import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Paginator } from '../../../core/paging/paginator.ts';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { collect, failure, ids, ORIGIN, paginate, range, rows } from './fake-api.js';

const SIZE = 5;
const cut = (all, start) => all.slice(start, start + SIZE);

/** Ways to page through an array, each of which counts rows. */
const APIS = {
  '{offset}': (all) =>
    paginate({ src: '/a?at={offset}' }, ({ at }) => ({ items: cut(all, +at), total: all.length })),
  '{page} with no total': (all) => paginate({}, ({ page }) => cut(all, (page - 1) * SIZE)),
  '{page} with a page count': (all) =>
    paginate({}, ({ page }) => ({
      items: cut(all, (page - 1) * SIZE),
      totalPages: Math.ceil(all.length / SIZE),
    })),
  'links that hold an offset': (all) =>
    paginate({ src: '/a' }, ({ offset = 0 }) => ({
      results: cut(all, +offset),
      next: +offset + SIZE < all.length ? `${ORIGIN}/a?offset=${+offset + SIZE}` : null,
    })),
  'a source whose cursor is an offset': (all) => ({
    pages: new Paginator({
      source: ({ cursor = 0 }) => ({
        items: cut(all, cursor),
        next: cursor + SIZE < all.length && cursor + SIZE,
      }),
    }),
  }),
};

/** An array that does one of `chores` before each time that it is cut into a page. */
function withChores(all, chores) {
  const slice = (...bounds) => (chores.shift()?.(), Array.from(all).slice(...bounds));
  return Object.assign(all, { slice });
}

describe('Paginator, told of edits', () => {
  const clock = useVirtualClock();

  for (const [name, open] of Object.entries(APIS)) {
    it(`gives every row once and in order through ${name}`, async () => {
      const removal = fc.record({
        place: fc.nat(),
        atServer: fc.constantFrom('now', 'later', 'never'),
      });
      const rounds = fc.array(fc.array(removal, { maxLength: 8 }), { maxLength: 5 });
      const holds = async (removalsByPage) => {
        const chores = [];
        const all = withChores(rows(0, 32), chores);
        const { pages } = open(all);
        const delivered = [];
        const shown = [];
        for (const removals of removalsByPage) {
          const page = await pages.next();
          delivered.push(...page);
          shown.push(...page);
          for (const { place, atServer } of removals.slice(0, shown.length)) {
            const [{ id }] = shown.splice(place % shown.length, 1);
            const erase = () => all.splice(ids(all).indexOf(id), 1);
            if (atServer === 'now') erase();
            if (atServer === 'later') chores.push(...Array(place % 3), erase);
            pages.shift(-1);
          }
        }
        expect(ids([...delivered, ...(await collect(pages))])).to.eql(range(0, 32));
      };
      await fc.assert(fc.asyncProperty(rounds, holds), { seed: 1, numRuns: 100 });
    });
  }

  it('gives the row that moved up with the next page, even if that fails at first', async () => {
    const all = rows(0, 20);
    let fails = true;
    const { pages } = paginate({}, ({ page }) =>
      page === '2' && fails ? new Response('', { status: 500 }) : cut(all, (page - 1) * SIZE),
    );
    await pages.next();
    all.shift();
    pages.shift(-1);
    await failure(pages.next());
    fails = false;
    expect(ids(await pages.next())).to.eql(range(5, 11));
    expect(pages.page).to.equal(2);
  });

  it('allows for a removal that comes while a page is on its way', async () => {
    const all = rows(0, 12);
    const { pages } = paginate({}, ({ page }) => {
      if (page === '2' && all.length === 12) {
        all.shift();
        pages.shift(-1);
      }
      return cut(all, (page - 1) * SIZE);
    });
    expect(ids(await collect(pages))).to.eql(range(0, 12));
  });

  it('gets on although every request meets a removal', async () => {
    const { pages } = paginate({}, ({ page }) => {
      pages.shift(-1);
      return cut(rows(0, 12), (page - 1) * SIZE);
    });
    expect(ids(await collect(pages))).to.eql(range(0, 12));
  });

  it('skips no row that has no id', async () => {
    const all = range(0, 12).map((n) => ({ n }));
    const { pages } = APIS['{offset}'](all);
    await pages.next();
    all.splice(4, 1);
    pages.shift(-1);
    expect((await collect(pages)).map(({ n }) => n)).to.eql(range(5, 12));
  });

  it('repeats no row without an id that the app has written to', async () => {
    const all = range(0, 12).map((n) => ({ n }));
    const { pages } = APIS['{offset}'](all);
    for (const item of await pages.next()) item.selected = false;
    pages.shift(-1);
    expect((await collect(pages)).map(({ n }) => n)).to.eql(range(5, 12));
  });

  it('gives no row from before the page that goTo went to', async () => {
    const all = rows(0, 30);
    const { pages } = APIS['{offset}'](all);
    await pages.goTo(3);
    all.splice(10, 5);
    pages.shift(-5);
    expect(ids(await collect(pages))).to.eql(range(15, 30));
  });

  it('stops reading pages again once the server has had time to delete', async () => {
    const { pages, requests, inits } = APIS['{offset}'](rows(0, 20));
    await pages.next();
    pages.shift(-1);
    await pages.next();
    await clock.advance(30_001);
    await collect(pages);
    expect(requests.map((url) => +url.split('=')[1])).to.eql([0, 5, 0, 10, 5, 15]);
    expect(inits[2].cache).to.equal('no-cache');
  });

  it('goes on through a source that starts after the last row shown', async () => {
    const shown = [];
    const source = () => cut(rows(0, 23), (shown.at(-1)?.id ?? -1) + 1);
    const pages = new Paginator({ source });
    while (!pages.done) {
      shown.push(...(await pages.next()));
      pages.shift(-1);
    }
    expect(ids(shown)).to.eql(range(0, 23));
  });

  it('does not put a new first row after those delivered', async () => {
    const all = rows(0, 12);
    const { pages } = APIS['{offset}'](all);
    await pages.next();
    all.splice(0, 2, { id: 99 });
    pages.shift(-2);
    expect(ids(await collect(pages))).to.eql(range(5, 12));
  });

  it('asks for no page twice behind a true cursor', async () => {
    const { pages, requests } = paginate({ src: '/a?after={cursor}' }, ({ after }) =>
      after ? { items: rows(5, 8), next: null } : { items: rows(0, 5), next: 'e' },
    );
    await pages.next();
    pages.shift(-1);
    await collect(pages);
    expect(requests).to.eql(['/a', '/a?after=e']);
  });

  it('asks for no page twice behind a cursor that is an id', async () => {
    const { pages, requests } = paginate({ src: '/a?before={cursor}' }, ({ before }) =>
      before ? { items: rows(90, 95), next: null } : { items: rows(95, 100), next: 95 },
    );
    await pages.next();
    pages.shift(-1);
    await collect(pages);
    expect(requests).to.eql(['/a', '/a?before=95']);
  });

  it('does not take pages that added rows have pushed down for the end, or for a loop', async () => {
    const all = rows(0, 60);
    const { pages } = APIS['{page} with no total'](all);
    while (pages.count < 40) await pages.next();
    all.unshift(...rows(100, 140));
    pages.shift(40);
    expect(ids(await collect(pages))).to.eql(range(40, 60));
  });

  it('refuses a count that is not a whole number', () => {
    expect(() => paginate({}).pages.shift('1')).to.throw(TypeError, 'count must be');
  });
});
