import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, newPage } = useSite();
const PAGE_SIZE = 24;

const SHOPS = [
  { file: 'pages-shop.html', term: 'lamp', found: /Lamp/, nothing: 'Nothing to show.' },
  { file: 'pages-shop-zh.html', term: '茶壶', found: /茶壶/, nothing: '暂无内容。' },
];

const names = (page) => page.$$eval('.product a', (links) => links.map((link) => link.text));
const ids = (page) =>
  page.$$eval('.product a', (links) => links.map((link) => Number(link.search.slice(4))));
const range = (first, count) => Array.from({ length: count }, (_, index) => first + index);
const parameter = (page, name) => new URL(page.url()).searchParams.get(name);
const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
const link = (id) => `.product a[href$="id=${id}"]`;

/** Scrolls as a reader would, until a product is in the middle of the screen. */
const scrollToProduct = (page, id) =>
  page.waitForFunction(
    (selector) => {
      const product = document.querySelector(selector);
      if (product) product.scrollIntoView({ block: 'center', behavior: 'instant' });
      else scrollBy({ top: 200, behavior: 'instant' });
      return product;
    },
    {},
    link(id),
  );

const addressHas = (page, text) =>
  page.waitForFunction((text) => decodeURI(location.search).includes(text), {}, text);

for (const { file, term, found, nothing } of SHOPS) {
  const shop = `${url}/stories/${file}`;

  describe(`${file} with JavaScript off`, () => {
    it('pages by its links, searches by its form and shows its pictures', async (test) => {
      const page = await newPage(test);
      await page.setJavaScriptEnabled(false);
      await page.goto(shop, { waitUntil: 'networkidle0' });
      assert.equal(await page.$eval('.product img', (img) => img.naturalWidth), 400);

      await page.focus('[rel=next]');
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
      assert.deepEqual(await ids(page), range(PAGE_SIZE + 1, PAGE_SIZE));
      await follow(page, '[rel=prev]');
      assert.deepEqual(await ids(page), range(1, PAGE_SIZE));

      await page.type('[name=q]', term);
      await follow(page, 'form button');
      assert.equal(parameter(page, 'q'), term);
      const results = await names(page);
      assert.ok(results.length && results.every((name) => found.test(name)), String(results));
    });
  });

  describe(`${file} with JavaScript on`, () => {
    it('scrolls through its pages, and loads only the pictures that are near', async (test) => {
      const page = await newPage(test, { width: 390 });
      const pictures = [];
      page.on(
        'request',
        (request) => request.resourceType() === 'image' && pictures.push(request.url()),
      );
      await page.goto(shop);
      assert.equal(await page.$$eval('script', (scripts) => scripts.length), 1);
      await page.waitForSelector('#shop:state(more)');
      await page.$eval('#shop', async (pages) => {
        while (pages.items.length < 120) {
          pages.loadMore();
          await new Promise((loaded) => pages.addEventListener('page-load', loaded));
        }
      });
      await page.waitForNetworkIdle({ idleTime: 100 });
      assert.deepEqual(
        pictures.filter((picture) => picture.match(/products\/(\d+)/)?.[1] > 72),
        [],
      );

      await scrollToProduct(page, 155);
      await addressHas(page, 'page=7');
      assert.deepEqual((await ids(page)).slice(0, 168), range(1, 168));
      await page.waitForFunction(() => document.querySelector('img[src*="/155/"]').naturalWidth);
    });

    it('searches as the reader types, from any page, and Back undoes it', async (test) => {
      const page = await newPage(test);
      await page.goto(`${shop}?page=5`);
      await page.waitForSelector('#shop:state(more)');
      await page.type('[name=q]', term);
      await page.waitForFunction(
        (source) =>
          [...document.querySelectorAll('.product')].every(({ textContent }) =>
            textContent.match(source),
          ),
        {},
        found.source,
      );
      assert.deepEqual([parameter(page, 'q'), parameter(page, 'page')], [term, null]);
      assert.ok((await page.$eval('output', ({ value }) => Number(value))) < 100);
      assert.equal(await page.$eval('[rel=prev]', (link) => link.checkVisibility()), false);

      await page.evaluate(() => history.back());
      await page.waitForSelector(link(97));
      assert.equal((await ids(page))[0], 97);
      assert.equal(await page.$eval('[name=q]', ({ value }) => value), '');
    });

    it('says in its own language that nothing was found', async (test) => {
      const page = await newPage(test);
      await page.goto(shop);
      await page.type('[name=q]', 'zzz');
      const pages = await page.waitForSelector('#shop:state(empty)');
      const status = await pages.evaluate(
        ({ shadowRoot }) => shadowRoot.querySelector('[part~=empty]').textContent,
      );
      assert.ok(status.startsWith(nothing), status);
    });
  });
}

describe('returning to the shop', () => {
  const shop = `${url}/stories/pages-shop.html`;
  const topOf = (page, id) => page.$eval(link(id), (one) => one.getBoundingClientRect().top);
  const isBackAt = (page, id, top) =>
    page.waitForFunction(
      (selector, top) =>
        Math.abs(document.querySelector(selector)?.getBoundingClientRect().top - top) < 2,
      {},
      link(id),
      top,
    );

  // Product 98 is in the first row of page 5, so page 4 is in view too. Product 108 is in its middle.
  for (const id of [98, 108]) {
    for (const isCached of [true, false]) {
      it(`comes Back to product ${id}, ${isCached ? 'with' : 'without'} the back/forward cache`, async (test) => {
        const page = await newPage(test);
        await page.goto(shop);
        await page.evaluate(() => {
          window.channel = new BroadcastChannel('evict');
          window.channel.onmessage = () => {};
        });
        await scrollToProduct(page, id);
        await page.waitForFunction(() => /page=[45]/.test(location.search));
        const top = await topOf(page, id);
        await follow(page, link(id));
        // A message for a page in the cache drops it from there.
        if (!isCached) await page.evaluate(() => new BroadcastChannel('evict').postMessage(''));
        await page.goBack();
        await isBackAt(page, id, top);
        assert.equal(await page.evaluate(() => !!window.channel), isCached);
      });
    }
  }

  it('comes back to the same place after a reload', async (test) => {
    const page = await newPage(test, { width: 390 });
    await page.goto(shop);
    await scrollToProduct(page, 60);
    const top = await topOf(page, 60);
    await page.waitForFunction(() => {
      const { url, index, top } = history.state.sluicePages;
      const item = document.querySelector('#shop').items[48 + index];
      return url.endsWith('page=3') && item.getBoundingClientRect().top === top;
    });
    await page.reload();
    await isBackAt(page, 60, top);
    assert.equal(parameter(page, 'page'), '3');
  });

  it('opens a shared link at its page, and loads the earlier ones on request', async (test) => {
    const page = await newPage(test);
    await page.goto(`${shop}?page=2`);
    await page.waitForSelector('#shop:defined');
    const top = await topOf(page, 25);
    await page.click('[rel=prev]');
    await page.waitForSelector(link(1));
    assert.deepEqual((await ids(page)).slice(0, 48), range(1, 48));
    assert.ok(Math.abs((await topOf(page, 25)) - top) < 2);
    assert.match(await page.evaluate(() => document.activeElement.href), /id=24$/);
  });

  it('shifts nothing as the script starts and pages are added', async (test) => {
    const page = await newPage(test);
    await page.goto(`${shop}?page=2`);
    await page.waitForFunction(() => {
      // A reader who is slower than the server.
      if (document.querySelector('#shop').state === 'more')
        scrollBy({ top: 100, behavior: 'instant' });
      return location.search.includes('page=5');
    });
    const shifts = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: 'layout-shift', buffered: true });
      return observer.takeRecords().map(({ value }) => value);
    });
    assert.deepEqual(shifts, []);
  });
});
