import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, it } from 'node:test';
import { findPort, listen } from '../../stories/server/listen.js';
import { startNginx } from '../../stories/server/nginx.js';
import { startSite } from '../../stories/server/site.js';

const START = `${import.meta.dirname}/../../stories/server/start.js`;

/** A server that listened on every interface would answer on this other loopback address too. */
async function assertBoundToOneAddress(port) {
  const socket = connect({ host: '127.0.0.2', port, signal: AbortSignal.timeout(2000) });
  await assert.rejects(once(socket, 'connect').finally(() => socket.destroy()));
}

describe('the servers listen on 127.0.0.1 only', () => {
  for (const start of [listen, startSite, startNginx]) {
    it(start.name, async (test) => {
      const { url, close, instances = [] } = await start();
      test.after(close);
      assert.equal((await fetch(`${url}/api/echo`)).status, 200);
      for (const { port } of [new URL(url), ...instances]) await assertBoundToOneAddress(port);
    });
  }
});

describe('npm start', () => {
  for (const flags of [[], ['--nginx']]) {
    it(`serves the demo at the address that it prints, until stopped ${flags}`, async (test) => {
      const port = await findPort();
      const server = spawn(process.execPath, [START, '--port', port, ...flags]);
      test.after(() => server.kill());
      const [url] = /http\S+/.exec(await once(server.stdout, 'data'));

      const page = await fetch(url);
      assert.match(await page.text(), /<infinite-list/);
      assert.equal(/nginx/.test(page.headers.get('server')), flags.length > 0);
      assert.equal((await fetch(`${url}api/products`)).status, 200);

      server.kill();
      await once(server, 'exit');
      await assert.rejects(fetch(url));
    });
  }

  it('says in one line what is wrong with a port', async (test) => {
    const taken = await listen();
    test.after(taken.close);
    for (const [port, message] of [
      [taken.port, /^.*address already in use.*\n$/],
      ['eighty', /^--port must be a number.*\n$/],
    ]) {
      const { status, stderr } = spawnSync(process.execPath, [START, '--port', port]);
      assert.equal(status, 1);
      assert.match(String(stderr), message);
    }
  });
});
