import assert from 'node:assert/strict';
import { it } from 'node:test';
import { untilText, withoutStatus } from '../../observe.js';

export default function ({ take, open }) {
  // Each shadows `setTimeout` in its own module, so that the test need not sit out the interval.
  const job = `const setTimeout = (callback) => callback();\n${take('js')}`;
  const list = `const setTimeout = (callback) => (globalThis.nextPoll = callback);\n${take('js')}`;
  const html = take('html');

  it('polls a job through 202s and a brief failure', async (test) => {
    const statuses = [202, 503, 202, 200];
    const { page, problems } = await open(test, {
      html: '<a id="download">Download</a>',
      js: job,
      routes: (app) =>
        app.get('/api/exports/42', (request, response) =>
          response.status(statuses.shift()).json(statuses.length ? {} : { downloadUrl: '/42.csv' }),
        ),
    });
    assert.equal(await page.$eval('a', ({ pathname }) => pathname), '/42.csv');
    assert.deepEqual(withoutStatus(503, problems), []);
  });

  it('shows a change in the list, and stops when the list is removed', async (test) => {
    const { page, url, problems } = await open(test, { html, js: list });
    const poll = () => page.evaluate('[globalThis.nextPoll, (globalThis.nextPoll = null)][0]()');
    await page.waitForSelector('[data-key="1"]');
    await fetch(`${url}/api/products/1`, { method: 'PATCH', body: '{ "name": "Renamed" }' });
    await poll();
    await untilText(page, '[data-key="1"]', 'Renamed');

    await page.$eval('#products', (element) => element.remove());
    await poll();
    assert.equal(await page.evaluate('nextPoll'), null);
    assert.deepEqual(problems, []);
  });
}
