import assert from 'node:assert/strict';
import { it } from 'node:test';
import { textOf, withoutStatus } from '../../observe.js';

export default function ({ take, open }) {
  const [html, js] = [take('html'), take('js')];
  const lookups = (requests) => requests.filter((request) => request.includes('/api/customers'));

  it('shows customers with fewer requests than rows, and one that is unknown', async (test) => {
    const { page, problems, requests } = await open(test, { html });
    await page.waitForSelector('[data-key="5"] :state(error)');
    await page.waitForSelector('[data-key="1"] :state(loaded)');
    assert.match(await textOf(page, '[data-key="1"]'), /^Order 1 \w.+, \w+$/);
    assert.match(await textOf(page, '[data-key="5"]'), /^Order 5 Unknown customer/);
    assert.ok(lookups(requests).some((request) => /\?ids=\d+,\d+,\d+/.test(request)));
    assert.deepEqual(withoutStatus(404, problems), []);
  });

  it('makes one request for three calls', async (test) => {
    const shown = `${js}\nglobalThis.ids = customers.map(({ id }) => id);`;
    const { page, problems, requests } = await open(test, { js: shown });
    assert.deepEqual(await page.evaluate('ids'), [7, 8, 9]);
    assert.deepEqual(lookups(requests), ['GET /api/customers?ids=7,8,9']);
    assert.deepEqual(problems, []);
  });
}
