import { expect } from '@open-wc/testing';
import { Paginator } from '../../../core/paging/paginator.ts';
import { collect, ids, ORIGIN, paginate, range, rows } from './fake-api.js';

// Every service has seven items, and serves three a page whatever it is asked for.
const page = (number = 1) => rows(number * 3 - 2, Math.min(number * 3, 7) + 1);
const from = (offset = 0) => page(offset / 3 + 1);
const after = (number = 1) => (number < 3 ? Number(number) + 1 : null);
const link = (number) => after(number) && `${ORIGIN}/items?page=${after(number)}`;
const clamp = (number) => Math.min(number, 3);
const withHeaders = (body, headers) => Response.json(body, { headers });

const BARE = { src: '/items' };
const CURSOR = { src: '/items?cursor={cursor}' };
const OFFSET = { src: '/items?skip={offset}&limit={limit}' };

/** Name, options, server, and the number of requests that it should take if not three. */
const SHAPES = [
  [
    'GitHub',
    BARE,
    (q) =>
      withHeaders(page(q.page), {
        link: `</items?page=1>; rel="first"${after(q.page) ? `, </items?ids=1,2&page=${after(q.page)}>; rel="next last"` : ''}`,
      }),
  ],
  [
    'Django REST',
    BARE,
    (q) => ({ count: 7, next: link(q.page), previous: null, results: page(q.page) }),
  ],
  ['Django REST by number', {}, (q) => ({ count: 7, next: link(q.page), results: page(q.page) })],
  [
    'Laravel',
    BARE,
    (q) => ({
      data: page(q.page),
      links: [{ url: null, label: '1' }],
      next_page_url: link(q.page),
      last_page: 3,
    }),
  ],
  [
    'Laravel resources',
    BARE,
    (q) => ({
      data: page(q.page),
      links: { next: link(q.page), last: link(2) },
      meta: { links: [{ url: null }], total: 7 },
    }),
  ],
  [
    'Spring',
    { firstPage: 0 },
    (q) => ({
      content: page(+q.page + 1),
      sort: [],
      number: +q.page,
      totalPages: 3,
      last: q.page === '2',
    }),
  ],
  [
    'Spring with a page object',
    { firstPage: 0 },
    (q) => ({
      content: page(+q.page + 1),
      page: { number: +q.page, totalElements: 7, totalPages: 3 },
    }),
  ],
  [
    'JSON:API',
    BARE,
    (q) => ({ data: page(q.page), included: rows(90, 92), links: { next: link(q.page) } }),
  ],
  [
    'JSON:API with link objects',
    BARE,
    (q) => ({ data: page(q.page), links: { next: link(q.page) && { href: link(q.page) } } }),
  ],
  [
    'HAL',
    BARE,
    (q) => ({
      _embedded: { orders: page(q.page) },
      _links: { curies: [{}], next: link(q.page) ? { href: link(q.page) } : undefined },
    }),
  ],
  [
    'Hydra',
    BARE,
    (q) => ({
      'hydra:member': page(q.page),
      'hydra:view': { 'hydra:next': link(q.page) ?? undefined },
    }),
  ],
  ['OData', BARE, (q) => ({ value: page(q.page), '@odata.nextLink': link(q.page) ?? undefined })],
  [
    'OData with empty pages',
    BARE,
    ({ at = 1 }) => ({
      value: at % 2 ? page((+at + 1) / 2) : [],
      '@odata.nextLink': at < 5 ? `items?at=${+at + 1}` : undefined,
    }),
    5,
  ],
  [
    'Stripe',
    CURSOR,
    (q) => ({ object: 'list', url: '/items', data: from(q.cursor), has_more: q.cursor !== '6' }),
  ],
  [
    'Slack',
    CURSOR,
    (q) => ({
      ok: true,
      members: page(q.cursor),
      response_metadata: { next_cursor: String(after(q.cursor) ?? '') },
    }),
  ],
  [
    'Google',
    CURSOR,
    (q) => ({
      kind: 'list',
      files: page(q.cursor?.slice(2)),
      nextPageToken: after(q.cursor?.slice(2)) ? `/+${after(q.cursor?.slice(2))}` : undefined,
    }),
  ],
  ['Discord', CURSOR, (q) => rows(Number(q.cursor ?? 0) + 1, 8).slice(0, 3), 4],
  [
    'WordPress',
    {},
    (q) =>
      withHeaders(page(q.page), {
        'x-wp-totalpages': '3',
        link: '</wp-json/>; rel="https://api.w.org/"',
      }),
  ],
  [
    'WordPress with hidden headers',
    {},
    (q) => (q.page > 3 ? new Response('{}', { status: 400 }) : page(q.page)),
    4,
  ],
  [
    'json-server 1',
    {},
    (q) => ({ next: after(clamp(q.page)), last: 3, pages: 3, items: 7, data: page(clamp(q.page)) }),
  ],
  ['DummyJSON', OFFSET, (q) => ({ products: from(q.skip), total: 7, skip: +q.skip, limit: 3 })],
  [
    'PageHelper',
    {},
    (q) => ({
      code: 200,
      data: {
        list: page(clamp(q.page)),
        total: 7,
        nextPage: after(q.page) ?? 0,
        navigatepageNums: [1, 2, 3],
      },
    }),
  ],
  [
    'MyBatis-Plus',
    {},
    (q) => ({ code: 0, data: { records: page(clamp(q.page)), orders: [], total: '7' } }),
  ],
  [
    'MyBatis-Plus told not to count',
    {},
    (q) => ({ data: { records: page(q.page), total: 0, pages: 0 } }),
    4,
  ],
  ['RuoYi', {}, (q) => ({ code: 200, msg: '查询成功', rows: page(clamp(q.page)), total: 7 })],
  ['a bare array', OFFSET, (q) => rows(+q.skip + 1, 8).slice(0, 3), 4],
  ['a bare array that repeats its last page', {}, (q) => page(clamp(q.page)), 4],
  [
    'a 204 past the end',
    {},
    (q) => (q.page > 3 ? new Response(null, { status: 204 }) : page(q.page)),
    4,
  ],
  ['a null past the end', {}, (q) => ({ items: q.page > 3 ? null : page(q.page) }), 4],
  [
    'a count of this page alone',
    {},
    (q) => ({ count: page(q.page).length, items: page(q.page) }),
    4,
  ],
  ['a total that is a price', {}, (q) => ({ summary: { total: 3 }, items: page(q.page) }), 4],
  ['PascalCase', BARE, (q) => ({ Items: page(q.page), NextPageLink: link(q.page) })],
  [
    'names of its own',
    { ...CURSOR, itemsPath: ' hits . list ', nextPath: 'x.onward', totalPath: 'x.n' },
    (q) => ({ hits: { list: page(q.cursor) }, other: [], x: { n: 7, onward: after(q.cursor) } }),
  ],
  ['a flag as text', CURSOR, (q) => ({ data: from(q.cursor), hasMore: String(q.cursor !== '6') })],
  [
    'a flag as a number',
    CURSOR,
    (q) => ({ data: from(q.cursor), has_more: q.cursor === '6' ? 0 : 1 }),
  ],
];

describe('Paginator reads the pages of', () => {
  for (const [name, options, answer, requestCount = 3] of SHAPES) {
    it(name, async () => {
      const { pages, requests } = paginate(options, answer);
      expect(ids(await collect(pages))).to.eql(range(1, 8));
      expect(requests).to.have.length(requestCount);
      expect(pages).to.include({ done: true, total: 7, count: 7 });
    });
  }

  it('Relay, through a source', async () => {
    const cursors = [];
    const pages = new Paginator({
      source({ cursor }) {
        cursors.push(cursor);
        const edges = page(cursor).map((node) => ({ node }));
        const pageInfo = { hasNextPage: cursor !== 3, endCursor: (cursor ?? 1) + 1 };
        return {
          items: edges.map(({ node }) => node),
          next: pageInfo.hasNextPage && pageInfo.endCursor,
        };
      },
    });
    expect(ids(await collect(pages))).to.eql(range(1, 8));
    expect(cursors).to.eql([undefined, 2, 3]);
  });
});

describe('Paginator takes as an empty list', () => {
  for (const body of [
    [],
    { items: [] },
    { items: null, total: 0 },
    { _links: { self: {} }, page: { totalElements: 0 } },
    { code: 20000, message: 'Success', data: { list: [] } },
    { data: [], errors: [], error: null, message: 'No results' },
  ]) {
    it(JSON.stringify(body), async () => {
      const { pages, requests } = paginate({}, () => body);
      expect(await pages.next()).to.eql([]);
      expect(pages).to.include({ done: true, total: 0, pageCount: 0 });
      expect(requests).to.have.length(1);
    });
  }
});
