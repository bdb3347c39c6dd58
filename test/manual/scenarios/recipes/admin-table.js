import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setSwitches, textOf, untilText } from '../../observe.js';

export default function ({ take, open }) {
  const [html, js] = [take('html'), `${take('js')}\n${take('js')}`];

  it('sorts, and jumps to the end without loading what lies between', async (test) => {
    const { page, problems, requests } = await open(test, { html, js });
    await page.waitForSelector('[data-key="200000"]');
    await page.click('.header button');
    await page.waitForSelector('[data-key="1"]');
    await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    await page.waitForSelector('[data-key="200000"]');
    assert.ok(requests.filter((request) => request.includes('/order-history')).length < 10);
    assert.equal(await page.$eval('.header', (row) => row.getBoundingClientRect().top), 0);
    assert.deepEqual(problems, []);
  });

  it('keeps the sort order in the address, and marks its heading', async (test) => {
    const { page } = await open(test, { html, js });
    await page.waitForSelector('[aria-sort=descending]');
    await page.click('.header button');
    await page.waitForSelector('[aria-sort=ascending]');
    await page.waitForFunction(() => location.search === '?sort=oldest');

    await page.reload();
    await page.evaluate('import("/snippet.js").then(() => {})');
    await page.waitForSelector('[data-key="1"]');
    await page.waitForSelector('[aria-sort=ascending]');

    await page.evaluate(() => history.back());
    await page.waitForSelector('[data-key="200000"]');
    await page.waitForSelector('[aria-sort=descending]');
  });

  it('shows an edit in its row, and says when one fails', async (test) => {
    const { page, url } = await open(test, { html, js });
    await page.waitForSelector('.ship');
    const { id } = await page.$eval('#orders', ({ items }) =>
      items.find(({ status }) => status !== 'shipped'),
    );
    const row = `[data-key="${id}"]`;

    await setSwitches(url, { fail: 1, status: 500 });
    await page.click(`${row} .ship`);
    await untilText(page, '#message', 'could not be shipped');
    assert.doesNotMatch(await textOf(page, row), /shipped/);

    await page.click(`${row} .ship`);
    await untilText(page, row, 'shipped');
  });
}
