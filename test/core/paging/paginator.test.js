import { expect } from '@open-wc/testing';
import { Paginator } from '../../../core/paging/paginator.ts';
import { settle } from '../../support/virtual-clock.js';
import { collect, failure, ids, paginate, range, rows } from './fake-api.js';

/** 95 items, ten a page, whatever is asked for. */
const tenFrom = (offset) => rows(offset, Math.min(offset + 10, 95));
const byNumber = ({ page }) => ({ items: tenFrom((page - 1) * 10), total: 95 });
const byOffset = ({ at }) => ({ items: tenFrom(Number(at)), total: 95 });
const byCursor = ({ at = 0 }) => ({
  items: tenFrom(Number(at)),
  next: at < 90 ? `${+at + 10}` : null,
});
const never = () => new Promise(() => {});

describe('Paginator', () => {
  it('requests a page only when the one before is used up', async () => {
    const { pages, requests } = paginate({}, byNumber);
    for await (const { id } of pages) if (id === 19) break;
    expect(requests).to.have.length(2);
    expect(pages).to.include({ page: 2, count: 20, total: 95, pageCount: 10, done: false });
  });

  it('gives successive pages to calls made at once', async () => {
    const { pages } = paginate({}, byNumber);
    expect(ids((await Promise.all([pages.next(), pages.next()])).flat())).to.eql(range(0, 20));
  });

  it('shows a key once, as a number or as text', async () => {
    const bodies = [rows(1, 3), [{ id: '2' }, { id: 3 }, { id: 3 }], []];
    expect(ids(await collect(paginate({}, () => bodies.shift()).pages))).to.eql([1, 2, 3]);
  });

  it('goes past a page that new rows have filled with repeats', async () => {
    const bodies = [rows(0, 2), rows(0, 2), rows(2, 4)];
    const { pages } = paginate({}, ({ page }) => ({
      data: bodies.shift(),
      total: page > 1 ? 6 : 4,
    }));
    expect(ids(await collect(pages))).to.eql([0, 1, 2, 3]);
  });

  it('keeps equal items without ids, but not a whole page twice', async () => {
    const twins = [{ name: 'Lamp' }, { name: 'Lamp' }];
    expect(await collect(paginate({}, () => twins).pages)).to.eql(twins);
    expect(await collect(paginate({}, () => ({ data: [0, 0], total: 4 })).pages)).to.eql([
      0, 0, 0, 0,
    ]);
  });

  it('tells apart items that JSON cannot see into', async () => {
    const files = range(0, 6).map((n) => new File([], `${n}.txt`));
    const read = (source) => collect(new Paginator({ source }));
    expect(await read(({ offset }) => files.slice(offset, offset + 2))).to.have.length(6);
    expect(await read(() => files.slice(0, 2))).to.have.length(2);
  });

  it('asks for the same page after a failure', async () => {
    const down = [false, true, false];
    const { pages, requests } = paginate({}, (q) =>
      down.shift() ? new Response('', { status: 500 }) : byNumber(q),
    );
    await pages.next();
    expect(await failure(pages.next())).to.include({ name: 'ResponseError', status: 500 });
    expect(ids(await pages.next())).to.eql(range(10, 20));
    expect(requests.slice(1)).to.eql(['/items?page=2', '/items?page=2']);
  });

  it('rejects at once on abort, even if the source ignores it', async () => {
    const answers = [never(), rows(0, 2)];
    const pages = new Paginator({ source: () => answers.shift() });
    const controller = new AbortController();
    const calls = [pages.next(controller), pages.next(controller)].map(failure);
    await settle();
    controller.abort('left');
    expect(await Promise.all(calls)).to.eql(['left', 'left']);
    expect(ids(await pages.next())).to.eql([0, 1]);
  });

  it('loses no page, whenever the abort comes', async () => {
    for (const ticks of range(0, 30)) {
      const pages = new Paginator({ source: ({ offset }) => rows(offset, 2) });
      const controller = new AbortController();
      const first = pages.next(controller).catch(() => []);
      for (let tick = 0; tick < ticks; tick++) await null;
      controller.abort();
      expect(ids([...(await first), ...(await collect(pages))])).to.eql([0, 1]);
    }
  });

  it('names what a source returned in place of items', async () => {
    const error = await failure(new Paginator({ source: () => ({ rows: [] }) }).next());
    expect(error.message).to.match(/items from source must be an array; got undefined/);
  });
});

describe('Paginator with a reach', () => {
  it('requests numbered pages in parallel, each once and none beyond', async () => {
    const { pages, requests } = paginate({}, byNumber);
    const items = await pages.next({ reach: 45 });
    expect(requests).to.have.length(1);
    items.push(...(await pages.next({ reach: 45 })));
    expect(requests).to.have.length(5);
    while (pages.count < 45) items.push(...(await pages.next({ reach: 45 })));
    expect(ids(items)).to.eql(range(0, 50));
    expect(requests).to.have.length(5);
  });

  it('stays within the total, and six requests at a time', async () => {
    const { pages, requests } = paginate({}, byNumber);
    await pages.next();
    await pages.next({ reach: Infinity });
    expect(requests).to.have.length(1 + 6);
    expect(await collect(pages.items({ reach: Infinity }))).to.have.length(75);
    expect(requests).to.have.length(10);
  });

  it('follows cursors one after another', async () => {
    const { pages, requests } = paginate({ src: '/a?at={cursor}' }, byCursor);
    await pages.next({ reach: 90 });
    await pages.next({ reach: 90 });
    expect(requests).to.eql(['/a', '/a?at=10']);
  });

  it('skips nothing when a page is short or an early request fails', async () => {
    let failed = false;
    const { pages } = paginate({ src: '/a?at={offset}' }, ({ at }) => {
      if (at === '20' && !failed++) throw new TypeError('Failed to fetch');
      return at === '30' ? { items: rows(30, 33), total: 95 } : byOffset({ at });
    });
    expect(ids(await collect(pages.items({ reach: 95 })))).to.eql(range(0, 95));
  });

  it('skips nothing when a page is longer than the first', async () => {
    const bodies = [rows(0, 5), rows(5, 15), rows(15, 25), rows(25, 35)];
    const { pages } = paginate({}, ({ page }) => bodies[page - 1] ?? []);
    expect(ids(await collect(pages.items({ reach: 35 })))).to.eql(range(0, 35));
  });
});

describe('Paginator#goTo', () => {
  for (const [name, src, answer, requestCount] of [
    ['numbers', '/a?page={page}', byNumber, 2],
    ['offsets, under a capped limit', '/a?at={offset}&limit={limit}', byOffset, 2],
    ['cursors', '/a?at={cursor}', byCursor, 4],
  ]) {
    it(`finds a page by ${name}, and goes on from there`, async () => {
      const { pages, requests } = paginate({ src }, answer);
      expect(ids(await pages.goTo(4))).to.eql(range(30, 40));
      expect(requests).to.have.length(requestCount);
      expect(ids(await pages.goTo(2))).to.eql(range(10, 20));
      expect(requests).to.have.length(requestCount + 1);
      expect(ids(await collect(pages))).to.eql(range(20, 95));
      expect(pages).to.include({ page: 10, pageCount: 10, total: 95 });
      expect(ids(await pages.goTo(1))).to.eql(range(0, 10));
      expect(pages).to.include({ page: 1, pageCount: 10, done: false });
    });

    it(`gives nothing past the end, by ${name}`, async () => {
      expect(await paginate({ src }, answer).pages.goTo(11)).to.eql([]);
    });
  }

  it('counts pages from a last link', async () => {
    const link = '</a?page=2>; rel="next", </a?per_page=5&page=34>; rel="last"';
    const { pages } = paginate({}, () => Response.json(rows(0, 5), { headers: { link } }));
    await pages.goTo(1);
    expect(pages.pageCount).to.equal(34);
  });

  it('reaches the page of a last link that counts from 0', async () => {
    const headers = { link: '</a?page=1>; rel="next", </a?page=9>; rel="last"' };
    const { pages } = paginate({ firstPage: 0 }, ({ page }) =>
      Response.json(tenFrom(page * 10), { headers }),
    );
    await pages.goTo(0);
    expect(pages.pageCount).to.equal(10);
    expect(ids(await pages.goTo(9))).to.eql(range(90, 95));
  });

  it('refuses a page before the first', () => {
    expect(() => paginate({}, byNumber).pages.goTo(0)).to.throw(
      /page must be a whole number from 1/,
    );
  });
});
