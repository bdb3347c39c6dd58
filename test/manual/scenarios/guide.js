import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { it } from 'node:test';
import { startSite } from '../../../stories/server/site.js';
import { textOf, untilText, withoutStatus } from '../observe.js';

/** Follows the guide's steps on the server that `npm start` runs. */
export default function ({ take, installed, openTab }) {
  const list = take('html');
  const search = list.replace('</h1>', `$&${take('html')}`);
  const limited = search
    .replace(/<infinite-list.*>/, take('html'))
    .replace('</body>', `${take('html')}$&`);
  const buttons = take('html');
  const finished = limited.replace('</h1>', (heading) => heading + buttons);

  async function visit(test, html) {
    const script = await readFile(join(installed, 'dist/sluice.js'), 'utf8');
    const files = { '/shop.html': html, '/dist/sluice.js': script };
    function serveFiles(context, next) {
      if (!files[context.path]) return next();
      Object.assign(context, { type: context.path.split('.').pop(), body: files[context.path] });
    }
    const tab = await openTab(test);
    const site = await startSite({ middleware: [serveFiles] });
    test.after(site.close);
    await tab.page.goto(`${site.url}/shop.html`);
    await tab.page.waitForSelector('article');
    return tab;
  }

  /** Presses End in every frame until the list has this many items, and gives their ids. */
  async function scrollThrough(page, count) {
    const readIds = () => page.$eval('#products', ({ items }) => items.map(({ id }) => id));
    while ((await readIds()).length < count) {
      await page.keyboard.press('End');
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    return (await readIds()).slice(0, count);
  }

  async function searchForTeapots(page) {
    await page.type('input', 'teapot');
    await page.waitForFunction(() =>
      document.querySelector('#products').items.every(({ name }) => name.includes('Teapot')),
    );
  }

  it('step 2 shows products, loads more, and keeps only the rows nearby', async (test) => {
    const { page, problems } = await visit(test, list);
    await page.waitForSelector('lazy-img:state(loaded)');
    assert.match(await textOf(page, 'article'), /^\w.* \$[\d,]+\.\d\d$/);
    await scrollThrough(page, 100);
    assert.ok((await page.$$('article')).length < 50);
    assert.deepEqual(problems, []);
  });

  it('step 3 searches, counts, and follows a reload and Back', async (test) => {
    const { page, problems } = await visit(test, search);
    await untilText(page, 'output', '1,000,000');
    const asked = page.waitForRequest((request) =>
      request.url().endsWith('/api/products?page=1&limit=20&q=teapot'),
    );
    await searchForTeapots(page);
    await asked;
    assert.notEqual(await textOf(page, 'output'), '1,000,000');

    await page.reload();
    await untilText(page, 'article', 'Teapot');
    assert.equal(await page.$eval('input', ({ value }) => value), 'teapot');
    await page.goBack();
    await untilText(page, 'output', '1,000,000');
    assert.deepEqual(problems, []);
  });

  it('step 4 is refused, and neither fails nor skips a product', async (test) => {
    const { page, problems } = await visit(test, limited);
    await page.evaluate(() => addEventListener('page-error', () => console.error('Failed'), true));
    let ids = [];
    for (let refused = 0; !refused;) {
      refused = await page.evaluate('Sluice.traffic.stats.refused');
      ids = await scrollThrough(page, ids.length + 40);
    }
    assert.ok(ids.every((id, index) => id === index + 1));
    assert.deepEqual(withoutStatus(429, problems), []);
  });

  it('step 5 loses requests with fetch and none with traffic.fetch', async (test) => {
    const { page, problems } = await visit(test, finished);
    await page.click('#plain');
    await untilText(page, '#result', 'of 100 loaded');
    assert.ok(parseInt(await textOf(page, '#result')) < 100);

    await page.click('#paced');
    await searchForTeapots(page);
    await untilText(page, '#result', 'of 100 loaded');
    assert.equal(await textOf(page, '#result'), '100 of 100 loaded');
    assert.deepEqual(withoutStatus(429, problems), []);
  });
}
