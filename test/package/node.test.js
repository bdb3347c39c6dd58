import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import manifest from '../../package.json' with { type: 'json' };
import { listen } from '../../stories/server/listen.js';
import { createConsumer } from './consumer.js';

const { node } = await createConsumer({ packages: ['react'] });
const api = await listen();
after(api.close);

const modules = Object.entries(manifest.exports)
  .filter(([, file]) => /^\.\/dist\/.+\//.test(file))
  .map(([entry]) => manifest.name + entry.slice(1));

describe('in Node', () => {
  for (const name of modules)
    it(`${name} imports`, async () => assert.equal(await node(`import '${name}'`), ''));

  it('the core retries a request, and then lets the process end', async () => {
    const printed = await node(`
      import { Traffic } from 'sluice-elements/core';
      const traffic = new Traffic({ rate: '100/m', ttl: 3_600_000, timeout: 3_600_000 });
      const response = await traffic.fetch('${api.url}/api/products/7?fail=1');
      console.log((await response.json()).id, traffic.stats.sent);
    `);
    assert.equal(printed, '7 2');
  });

  it('the main entry has the core, the classes and setMessages, and nothing else', async () => {
    const names = async (entry) =>
      JSON.parse(await node(`console.log(JSON.stringify(Object.keys(await import('${entry}'))))`));
    const parts = [await names('sluice-elements/core'), await names('sluice-elements/elements')];
    assert.deepEqual(await names('sluice-elements'), [...parts.flat(), 'setMessages'].sort());
  });
});
