import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { bundle } from '../support/bundle.js';

const root = fileURLToPath(new URL('../../core', import.meta.url));
const { code } = await bundle("export * from './index.ts'", { root });
const { RequestQueue, Traffic } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** Answers `/<bytes>` with that many, and never ends the body. */
const server = createServer(({ url }, response) =>
  response.write(Buffer.alloc(Number(url.slice(1)))),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close().closeAllConnections());
const origin = `http://127.0.0.1:${server.address().port}`;

describe('the core in Node', () => {
  it("runs each queued task in its own caller's async context", async () => {
    const storage = new AsyncLocalStorage();
    const queue = new RequestQueue(1);
    const traffic = new Traffic({ concurrency: 1 });
    const task = () => storage.getStore();
    for (const add of [() => queue.add(task), () => traffic.schedule(origin, task)]) {
      const users = ['a', 'b', 'c'];
      assert.deepEqual(await Promise.all(users.map((user) => storage.run(user, add))), users);
    }
  });

  for (const bytes of [10, 2 ** 21]) {
    it(`aborts an unread body of ${bytes} bytes as fetch does`, async () => {
      const traffic = new Traffic();
      const controller = new AbortController();
      const done = new Promise((resolve) =>
        traffic.subscribe(({ type }) => type === 'done' && resolve()),
      );
      const arrival = once(server, 'request');
      const response = await traffic.fetch(`${origin}/${bytes}`, { signal: controller.signal });
      const closed = once((await arrival)[1], 'close');
      if (bytes > 2 ** 20) await done;
      controller.abort();
      await assert.rejects(response.text(), { name: 'AbortError' });
      assert.equal(response.url, `${origin}/${bytes}`);
      await closed;
    });
  }
});
