import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { it } from 'node:test';
import { stripTypes } from '../runners.js';

export default function ({ take, open }) {
  const calls = take('js', 'api.get');

  it('sends a priority and reports an upload through the axios instance', async (test) => {
    const instance = await readFile(new URL('../../frameworks/clients/axios.ts', import.meta.url));
    const { page, problems } = await open(test, {
      js: `${stripTypes(String(instance))}\n${calls}`,
      globals: () => ({ file: new File(['Hello'], 'notes.txt'), bar: {} }),
      routes: (app) =>
        app.post('/api/files', async (request, response) => response.send(await text(request))),
    });
    assert.deepEqual(await page.evaluate('[bar.value, Sluice.traffic.stats.sent]'), [1, 2]);
    assert.deepEqual(problems, []);
  });
}
