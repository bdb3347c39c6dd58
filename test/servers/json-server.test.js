import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { bundle } from '../support/bundle.js';
import { ROOT, run } from '../support/pack.js';

const posts = Array.from({ length: 47 }, (_, index) => ({
  id: String(index + 1),
  topic: index % 2 ? 'tea' : 'coffee',
}));

/** The ways in which each version pages. */
const QUERIES = {
  0: ['_page=1&_limit={limit}', '_page={page}&_limit={limit}', '_start={offset}&_limit={limit}'],
  1: ['_page={page}&_per_page={limit}', '_start={offset}&_limit={limit}'],
};

await run(join(import.meta.dirname, 'json-server'), 'npm', 'ci');
const { serve } = await import('./json-server/serve.js');
const { code } = await bundle("export { Paginator } from './core/index.ts'", { root: ROOT });
const { Paginator } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

for (const [version, queries] of Object.entries(QUERIES)) {
  describe(`Paginator on json-server ${version}`, () => {
    let server;
    before(async () => (server = await serve(version, { posts: structuredClone(posts) })));
    after(() => server.close());
    const paginate = (query, params) =>
      new Paginator({
        src: `http://127.0.0.1:${server.address().port}/posts?${query}`,
        params,
        pageSize: 10,
      });

    for (const query of queries) {
      it(`reads every match of ${query}`, async () => {
        const found = [];
        for await (const post of paginate(query, { topic: 'tea' })) found.push(post);
        assert.deepEqual(
          found,
          posts.filter(({ topic }) => topic === 'tea'),
        );
      });
    }

    it('goes to a page, and counts them', async () => {
      const pages = paginate(queries[0]);
      assert.deepEqual(await pages.goTo(5), posts.slice(40));
      assert.deepEqual([pages.pageCount, pages.total, pages.done], [5, 47, true]);
      assert.deepEqual(await pages.goTo(6), []);
    });
  });
}
