import { expect } from '@open-wc/testing';
import { Paginator } from '../../../core/paging/paginator.ts';
import { toSearchParams } from '../../../core/paging/params.ts';
import { collect, ids, ORIGIN, paginate, rows } from './fake-api.js';

async function firstRequest(options) {
  const { pages, requests } = paginate(options, () => []);
  await pages.next();
  return requests[0];
}

describe("Paginator's requests", () => {
  it('fill placeholders in any case, spacing or encoding', async () => {
    const src = '/p/{ Page }?o={OFFSET}&l=%7Blimit%7D&f={"a":1}';
    expect(decodeURI(await firstRequest({ src, pageSize: 5 }))).to.equal('/p/1?o=0&l=5&f={"a":1}');
  });

  it('leave out the cursor parameter of the first page', async () => {
    expect(await firstRequest({ src: '/a?after={cursor}&n=1' })).to.equal('/a?n=1');
    expect(await firstRequest({ src: '/a?n=1&after={cursor}' })).to.equal('/a?n=1');
    expect(await firstRequest({ src: '/a?after={cursor}' })).to.equal('/a');
  });

  it('keep a cursor as text', async () => {
    const cursor = 'a+b/=&x={page}#$&';
    const seen = [];
    const { pages } = paginate({ src: '/a?after={cursor}' }, (q) => {
      seen.push(q);
      return { data: [seen.length], nextCursor: q.after ? null : cursor };
    });
    await collect(pages);
    expect(seen).to.eql([{}, { after: cursor }]);
  });

  it('carry params, which replace those of src', async () => {
    const params = { tag: ['a', 'b'], q: '{page} & 台', none: null, zero: 0, on: new Date(0) };
    const url = new URL(await firstRequest({ src: '/a?tag=x&p={page}', params }), ORIGIN);
    expect([...url.searchParams].join(' ')).to.equal(
      'p,1 on,1970-01-01T00:00:00.000Z q,{page} & 台 tag,a tag,b zero,0',
    );
  });

  it('are the same for equal params in any form', () => {
    const forms = [{ b: [1, 2], a: 'x' }, '?b=1&a=x&b=2', new URLSearchParams('a=x&b=1&b=2')];
    for (const form of forms) expect(String(toSearchParams(form))).to.equal('a=x&b=1&b=2');
  });

  it('carry the entries of a FormData or a Map given as params', async () => {
    const form = new FormData();
    form.append('q', 'lamp');
    for (const params of [form, new Map(form)])
      expect(await firstRequest({ src: '/a', params })).to.equal('/a?q=lamp');
  });

  it("write a Map's values as they would an object's", () => {
    const params = { tag: ['a', 'b'], gone: null, since: new Date(0) };
    expect(String(toSearchParams(new Map(Object.entries(params))))).to.equal(
      String(toSearchParams(params)),
    );
    expect(() => toSearchParams(['ab'])).to.throw('An entry of params must be');
  });

  it('keep the search that a Laravel link drops', async () => {
    const { pages, requests } = paginate({ src: '/a', params: { q: 'lamp' } }, (q) => ({
      data: [q.page ?? '1'],
      next_page_url: q.page ? null : `${ORIGIN}/a?page=2`,
    }));
    await collect(pages);
    expect(requests).to.eql(['/a?q=lamp', '/a?page=2&q=lamp']);
  });

  it('prefer placeholders to a link that names an inner host', async () => {
    const { pages, requests } = paginate({}, ({ page }) => ({
      results: [page],
      next: page === '1' ? 'http://backend.example:8000/items?page=2' : null,
    }));
    await collect(pages);
    expect(requests).to.eql(['/items?page=1', '/items?page=2']);
  });

  it('send no credentials or policy headers to another origin', async () => {
    const links = ['//other.example/b', '/c', `${ORIGIN}/d`, null];
    const { pages, requests, inits } = paginate({ src: '/a', credentials: 'include' }, () => ({
      data: [links.length],
      next: links.shift(),
    }));
    await collect(pages);
    expect(requests).to.eql(['/a', 'https://other.example/b', 'https://other.example/c', '/d']);
    expect(inits.map(({ credentials }) => credentials)).to.eql([
      'include',
      'omit',
      'omit',
      'include',
    ]);
    expect(inits.map(({ policyHeaders }) => policyHeaders)).to.eql([
      undefined,
      false,
      false,
      undefined,
    ]);
  });

  it('have a timeout of 30 s and the given priority', async () => {
    const { pages, inits } = paginate({}, () => []);
    await pages.next({ priority: 'high' });
    expect(inits[0]).to.include({ timeout: 30_000, priority: 'high' });
  });

  it('keep every digit of 64-bit ids', async () => {
    const body = '{"data":[{"id":9007199254740992},{"id":9007199254740993}],"has_more":true}';
    const { pages, requests } = paginate({ src: '/a?after={cursor}' }, (q) =>
      q.after ? { data: [], has_more: false } : new Response(body),
    );
    expect(ids(await collect(pages))).to.eql(['9007199254740992', '9007199254740993']);
    expect(requests[1]).to.equal('/a?after=9007199254740993');
  });

  it('go through the shared traffic, relative to the page', async () => {
    const pages = new Paginator({
      src: `/api/@${crypto.randomUUID()}/products?limit={limit}&fail=1`,
    });
    expect(await pages.next()).to.have.length(20);
    expect(pages.total).to.equal(1_000_000);
  });

  it('give a source the position, the limit and the params', async () => {
    const calls = [];
    const source = ({ signal, ...request }) => {
      calls.push({ ...request, aborted: signal.aborted });
      return rows(request.offset, 2);
    };
    await collect(new Paginator({ source, params: 'q=a', pageSize: 5, firstPage: 0 }));
    const same = { limit: 5, cursor: undefined, params: { q: 'a' }, aborted: false };
    expect(calls).to.eql([
      { page: 0, offset: 0, ...same },
      { page: 1, offset: 2, ...same },
    ]);
  });

  for (const [options, message] of [
    [undefined, /src must be a URL/],
    [{ src: ' ' }, /src must be a URL/],
    [{ src: '/a?p={pgae}' }, /\{page\}, .*got "\{pgae\}"/],
    [{ src: '/a', pageSize: 0 }, /pageSize must be a whole number from 1; got 0/],
    [{ src: '/a', firstPage: 0.5 }, /firstPage must be/],
    [{ src: '/a', params: 7 }, /params must be/],
    [{ source: 'load' }, /source must be a function/],
  ]) {
    it(`are refused at once for ${JSON.stringify(options)}`, () => {
      expect(() => new Paginator(options)).to.throw(TypeError, message);
    });
  }
});
