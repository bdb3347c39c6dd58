import { expect } from '@open-wc/testing';
import { collect, failure, ids, paginate, rows } from './fake-api.js';

const BARE = { src: '/items' };
const CURSOR = { src: '/items?cursor={cursor}' };
const secondPage = (body) => (q) => (q.page === '1' ? { data: rows(0, 2) } : body);

/** Name, options, server, and what the message must say. */
const CASES = [
  ['two arrays', {}, () => ({ users: [], groups: rows(0, 2) }), /users, groups.*items-path/],
  ['no array', {}, () => ({ id: 1, name: 'Lamp' }), /no array \(found id, name\).*items-path/],
  [
    'a mistyped items-path',
    { itemsPath: 'dta' },
    () => ({ data: rows(0, 2), next: 2 }),
    /"dta" \(found data, next\)/,
  ],
  [
    'an items-path to an object',
    { itemsPath: 'data' },
    () => ({ data: { list: [] }, total: 0 }),
    /"data" \(found data, total, data.list\)/,
  ],
  ['null', {}, () => null, /no array/],
  ['HTML', {}, () => new Response('\n<!doctype html>'), /HTML; src must give JSON/],
  ['broken JSON', {}, () => new Response('[{"id":'), /bad JSON/],
  ['an empty body', {}, () => new Response(''), /bad JSON/],
  [
    'a 404 for the first page',
    {},
    () => new Response('', { status: 404 }),
    /items\?page=1 answered HTTP 404/,
  ],
  [
    'a 404 for a page that was announced',
    {},
    (q) => (q.page === '1' ? { data: rows(0, 2), total: 9 } : new Response('', { status: 404 })),
    /HTTP 404/,
  ],
  [
    'an error code',
    {},
    () => ({ code: 500, msg: '系统错误', rows: [], total: 0 }),
    /500.*系统错误/,
  ],
  ['an error flag', {}, () => ({ ok: false, error: 'invalid_auth' }), /invalid_auth/],
  ['GraphQL errors', {}, () => ({ data: null, errors: [{ message: 'Denied' }] }), /Denied/],
  ['an error on a later page', {}, secondPage({ code: 'E_AUTH', data: [] }), /E_AUTH/],
  [
    'a message in place of a later page',
    {},
    secondPage({ data: null, message: 'Slow down' }),
    /Slow down/,
  ],
  ['another shape on a later page', {}, secondPage({ detail: 'Throttled' }), /no array at "data"/],
  [
    'Spring counting from 0',
    {},
    () => ({ content: rows(20, 40), number: 1, totalPages: 9 }),
    /first-page="0"/,
  ],
  [
    'a total with no way on',
    BARE,
    () => ({ products: rows(0, 2), total: 9 }),
    /\{page\}, \{offset\} or \{cursor\}/,
  ],
  [
    'a cursor with no placeholder',
    BARE,
    () => ({ files: rows(0, 2), nextPageToken: 'a' }),
    /nextPageToken.*\{cursor\}/,
  ],
  [
    'a cursor of an unknown name',
    CURSOR,
    () => ({ hits: rows(0, 2), scrollId: 'a' }),
    /scrollId.*next-path/,
  ],
  [
    'a mistyped next-path',
    { ...CURSOR, nextPath: 'nxt' },
    () => ({ data: rows(0, 2), next: 'a' }),
    /next-path/,
  ],
  [
    'a link that is not HTTP',
    BARE,
    () => ({ data: rows(0, 2), next_url: 'javascript:alert(1)' }),
    /no HTTP URL/,
  ],
  [
    'links in a circle',
    BARE,
    (q) => ({ data: [q.at ?? 'start'], next: `/items?at=${q.at === 'a' ? 'b' : 'a'}` }),
    /leads back/,
  ],
  [
    'a cursor that stands still',
    CURSOR,
    () => ({ data: rows(0, 2), next_cursor: 'a' }),
    /leads back/,
  ],
  [
    'a page number that is ignored',
    {},
    () => ({ data: rows(0, 20), total: 45 }),
    /nothing new.*placeholders/,
  ],
  ['endless repeats', {}, () => ({ data: [{ name: 'Lamp' }], hasMore: true }), /nothing new/],
  ['endless empty pages', {}, () => ({ data: [], hasMore: true }), /nothing new/],
  [
    'ids that are not unique',
    {},
    () => [
      { id: 1, type: 'post' },
      { id: 1, type: 'tag' },
    ],
    /id "1".*item-key/,
  ],
];

describe('Paginator names the cause and the fix for', () => {
  for (const [name, options, answer, message] of CASES) {
    it(name, async () => {
      const { pages } = paginate(options, answer);
      expect((await failure(collect(pages))).message).to.match(message);
      expect(pages.done).to.equal(false);
    });
  }
});

describe('Paginator, when there is no way on,', () => {
  it('delivers the first page before it fails', async () => {
    const { pages, requests } = paginate(BARE, () => ({ products: rows(0, 2), total: 9 }));
    expect(ids(await pages.next())).to.eql([0, 1]);
    await failure(pages.next());
    expect(requests).to.have.length(1);
  });

  it('takes a response that hints at no more as the whole list', async () => {
    const { pages, requests } = paginate(BARE, () => rows(0, 20));
    expect(await collect(pages)).to.have.length(20);
    expect(requests).to.have.length(1);
  });

  it('ends at an empty page that hands its cursor back', async () => {
    const { pages } = paginate(CURSOR, (q) => ({ data: q.cursor ? [] : rows(0, 2), cursor: 'a' }));
    expect(ids(await collect(pages))).to.eql([0, 1]);
  });
});
