import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { bundle } from '../support/bundle.js';
import { browseShop } from './shop.js';
import { useSite } from './use-site.js';

const { url, serve, newPage } = useSite();

/** Not `waitForSelector`, which misses changes inside a shadow root. */
const monitorShowsRequests = (page) =>
  page.waitForFunction(() =>
    document.querySelector('traffic-monitor').shadowRoot.querySelector('.result.ok'),
  );

describe('index.html', () => {
  it('loads pictures lazily, pages and searches, with a quiet console', async (test) => {
    const page = await newPage(test);
    await browseShop(page, url, 'input[name=q]');
    assert.match(page.url(), /q=jade\+teapot/);
    await monitorShowsRequests(page);
  });

  it('spans a million products, and shows placeholders and then products wherever it is dragged', async (test) => {
    const page = await newPage(test);
    await page.goto(url);
    await page.waitForSelector('article.product');
    const pages = [];
    page.on('request', (request) => request.url().includes('page=') && pages.push(request.url()));
    const placeholders = await page.evaluate(async () => {
      for (let step = 1; step <= 20; step++) {
        scrollTo(0, (document.documentElement.scrollHeight * step) / 20);
        await new Promise(requestAnimationFrame);
      }
      return document.querySelectorAll('.skeleton').length;
    });
    assert.ok(placeholders > 0);
    await page.waitForSelector('[data-key="1000000"]');
    assert.ok(pages.length <= 3, pages.join('\n'));
  });

  for (const scheme of ['light', 'dark']) {
    it(`has no accessibility violation in ${scheme}`, async (test) => {
      const page = await newPage(test);
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
      await page.goto(url);
      await monitorShowsRequests(page);
      await page.waitForSelector('article.product');
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    });
  }

  it('fits a phone', async (test) => {
    const page = await newPage(test, { width: 360, height: 740 });
    await page.goto(url);
    await page.waitForSelector('lazy-img:state(loaded)');
    await page.click('#burst summary');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

  it('completes all 1,000 requests of a burst, and counts refusals as the server does', async (test) => {
    const page = await newPage(test, { expected: /status of 429/ });
    await page.goto(url);
    await page.select('#burst select', '200');
    await page.click('#burst .primary');
    await page.waitForSelector('#burst .primary');

    const score = (client) =>
      page.$$eval(`#${client} td[class]`, (cells) =>
        cells.map((cell) => Number(cell.textContent.replace(',', ''))),
      );
    const refusedBy = async (client) =>
      (await (await fetch(`${url}/api/@${client}/stats?log=0`)).json()).refused;
    const lost = await refusedBy('plain');
    assert.deepEqual(await score('plain'), [1000 - lost, lost, lost]);
    assert.deepEqual(await score('sluice'), [1000, await refusedBy('sluice'), 0]);
  });

  it('keeps the server slow and flaky over a reload', async (test) => {
    const page = await newPage(test, { expected: /status of 503/ });
    await page.goto(url);
    await page.click('[name=latency]');
    await page.click('[name=failRate]');
    await page.waitForFunction(() => location.search.includes('failRate'));
    await page.reload();
    await page.waitForFunction(() => document.querySelectorAll('.trouble :checked').length === 2);
    const [request] = await Promise.all([
      page.waitForRequest((request) => request.url().includes('sort=rating')),
      page.select('[name=sort]', 'rating'),
    ]);
    const query = new URL(request.url()).searchParams;
    assert.deepEqual([query.get('latency'), query.get('failRate')], ['1200', '0.5']);
  });
});

describe('a page of markup alone', () => {
  it('loads pictures lazily, pages and searches, with a quiet console', async (test) => {
    const root = `${import.meta.dirname}/../..`;
    const source = "export * from './components/index.ts';";
    serve('/sluice.js', (await bundle(source, { root, format: 'iife', name: 'Sluice' })).code);
    serve(
      '/markup.html',
      `<script src="sluice.js"></script>

      <debounced-input for="products" name="q" placeholder="Search"></debounced-input>
      <infinite-list id="products" src="/api/products?page={page}&limit={limit}">
        <template>
          <article>
            <lazy-img data-attr-src="thumbnail" data-attr-alt="name" width="120" height="90"></lazy-img>
            <a data-attr-href="/products/{id}" data-text="name"></a>
          </article>
        </template>
      </infinite-list>
      <traffic-monitor></traffic-monitor>`,
    );
    const page = await newPage(test, { height: 400 });
    await browseShop(page, `${url}/markup.html`, 'debounced-input >>> input');
    assert.match(await page.$eval('article a', (link) => link.pathname), /^\/products\/\d+$/);
    await monitorShowsRequests(page);
  });
});
