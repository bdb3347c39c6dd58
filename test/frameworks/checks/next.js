import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { findPort } from '../../../stories/server/listen.js';
import { run } from '../../support/pack.js';

const HOST = '127.0.0.1';

/** Builds the app and serves it, with `apiUrl` as its API. Resolves with its URL and a way to stop. */
async function startNext(root, apiUrl) {
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', API_URL: apiUrl });
  const next = join(root, 'node_modules/next/dist/bin/next');
  await run(root, process.execPath, next, 'build', 'next');
  const port = await findPort();
  const server = spawn(process.execPath, [next, 'start', 'next', '-H', HOST, '-p', port], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => String(text).includes('Ready') && resolve());
    exited.then(([code]) => reject(new Error(`next start ended with code ${code}`)), reject);
  });
  return { url: `http://${HOST}:${port}/`, stop: () => (server.kill(), exited) };
}

/** Holds the page's scripts back until the returned function is called. */
async function holdScripts(page) {
  const session = await page.createCDPSession();
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Script' }] });
  return () => session.send('Fetch.disable');
}

const imagesShow = (page) =>
  page.waitForFunction(() => {
    const images = [...document.images];
    const inView = images.filter((image) => image.getBoundingClientRect().top < innerHeight * 0.8);
    return inView.length > 2 && inView.every((image) => image.naturalWidth > 0);
  });

/** Waits for the list to take over, and gives the layout-shift score since the page was opened. */
const awaitTakeover = (page) =>
  page.evaluate(async () => {
    const list = document.querySelector('infinite-list');
    while (!list.entries?.length) await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    const shifts = new PerformanceObserver(() => {});
    shifts.observe({ type: 'layout-shift', buffered: true });
    return shifts.takeRecords().reduce((sum, { value }) => sum + value, 0);
  });

/** Builds the Next.js app in the copy at `root`, on the API of `site`. */
export function checkNext(root, site) {
  describe('Next.js', () => {
    let app;
    before(async () => (app = await startNext(root, site.url)));
    after(() => app?.stop());

    const requested = async (pattern) =>
      (await site.stats()).log.map(({ url }) => url).filter((url) => pattern.test(url));
    const pagesRequested = async () =>
      (await requested(/^\/products\?/)).map((url) => /page=(\d+)/.exec(url)[1]);

    it("has the first rows and ordinary images in the server's HTML", async () => {
      const markup = await (await fetch(app.url)).text();
      assert.equal(markup.match(/<div data-key=/g).length, 20);
      assert.equal(markup.match(/<lazy-img><img src="[^"]+" loading="lazy"/g).length, 20);
    });

    it('shows them before any script, and goes on without a second request or a shift', async (test) => {
      const { page, assertQuiet } = await site.open(test);
      const releaseScripts = await holdScripts(page);
      const loaded = page.goto(app.url);
      const image = await page.waitForSelector('[data-key]:nth-child(3) img');
      await imagesShow(page);
      assert.equal(await page.evaluate(() => !!customElements.get('infinite-list')), false);
      const box = await image.boundingBox();

      await releaseScripts();
      await loaded;
      assert.equal(await awaitTakeover(page), 0);
      // The score misses a node that moves as it is slotted, and one that is replaced has no box.
      assert.deepEqual(await image.boundingBox(), box);
      assert.deepEqual(await pagesRequested(), ['1']);
      const images = await requested(/image/);
      assert.ok(images.length > 2);
      assert.deepEqual(images, [...new Set(images)]);

      await page.$eval('infinite-list', (list) => list.scrollTo(0, list.scrollHeight));
      await page.waitForFunction(() => document.querySelector('infinite-list').items.length > 20);
      assert.deepEqual(await pagesRequested(), ['1', '2']);
      assertQuiet();
    });

    for (const [scroller, css] of [
      ['list', ''],
      ['page', 'infinite-list { height: auto; overflow: visible }'],
    ])
      it(`keeps the place of a reader who scrolled the ${scroller} before the script came`, async (test) => {
        const { page, assertQuiet } = await site.open(test);
        const releaseScripts = await holdScripts(page);
        const loaded = page.goto(app.url);
        await page.waitForSelector('[data-key]:nth-child(20)');
        await imagesShow(page);
        await page.evaluate((css) => {
          const sheet = new CSSStyleSheet();
          sheet.replaceSync(css);
          document.adoptedStyleSheets.push(sheet);
        }, css);
        const row = await page.$('[data-key]:nth-child(9)');
        await row.evaluate((node) => node.scrollIntoView());
        const { y } = await row.boundingBox();

        await releaseScripts();
        await loaded;
        assert.equal(await awaitTakeover(page), 0);
        assert.equal((await row.boundingBox())?.y, y);
        assertQuiet();
      });
  });
}
