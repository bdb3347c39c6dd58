import assert from 'node:assert/strict';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { listen } from '../../stories/server/listen.js';
import { bundle } from '../support/bundle.js';
import { launchChrome } from '../support/chrome.js';
import { createConsumer, TAGS } from './consumer.js';
import { openPage } from './open-page.js';

const { root, installed } = await createConsumer();
await copyFile(join(installed, 'dist/sluice.js'), join(root, 'sluice.js'));
const api = await listen();
const browser = await launchChrome();
after(() => Promise.all([browser.close(), api.close()]));

async function openFile(test, html) {
  const opened = await openPage(browser, test);
  await writeFile(join(root, 'page.html'), `<!doctype html><meta charset="utf-8">${html}`);
  await opened.page.goto(pathToFileURL(join(root, 'page.html')).href);
  return opened;
}

const definedTags = (page) =>
  page.evaluate((tags) => tags.filter((tag) => customElements.get(tag)), TAGS);

describe('in a browser', () => {
  it('one HTML file and sluice.js search, page and load images from file://', async (test) => {
    const { page, problems } = await openFile(
      test,
      `<script src="sluice.js"></script>
      <debounced-input for="list"><input name="q"></debounced-input>
      <infinite-list id="list" src="${api.url}/api/products?page={page}&limit={limit}">
        <template>
          <article>
            <lazy-img data-attr-src="${api.url}/api/products/{id}/image" width="120" height="90"></lazy-img>
            <b data-text="name"></b>
          </article>
        </template>
      </infinite-list>`,
    );
    await page.waitForSelector('article lazy-img:state(loaded)');
    await page.type('input', 'lamp');
    await page.waitForFunction(() => {
      const names = [...document.querySelectorAll('article b')];
      return names.length > 3 && names.every(({ textContent }) => /lamp/i.test(textContent));
    });
    await page.waitForFunction(() => {
      scrollBy(0, innerHeight);
      return document.querySelector('infinite-list').items.length > 40;
    });
    assert.deepEqual(await definedTags(page), TAGS);
    assert.deepEqual(problems, []);
  });

  it('three copies of the library throw nothing and share one traffic', async (test) => {
    const { code } = await bundle(
      "import { traffic } from 'sluice-elements'; copies.push(traffic);",
      { root },
    );
    const { page, problems } = await openFile(
      test,
      `<script src="sluice.js"></script><script>var copies = [Sluice.traffic]</script>
      <script src="sluice.js"></script><script>copies.push(Sluice.traffic)</script>`,
    );
    await page.addScriptTag({ type: 'module', content: code });
    await page.waitForFunction('copies.length === 3');
    assert.equal(await page.evaluate('new Set(copies).size'), 1);
    assert.deepEqual(problems, []);
  });

  it('a class takes another name where its own is taken', async (test) => {
    const { code } = await bundle(
      `import * as classes from 'sluice-elements/elements';
      globalThis.classes = classes;
      customElements.define('my-img', classes.LazyImg);`,
      { root },
    );
    const { page, problems } = await openFile(test, `<my-img src="${api.url}/api/images/1">`);
    await page.addScriptTag({ type: 'module', content: code });
    await page.waitForSelector('my-img:state(loaded)');
    assert.deepEqual(await definedTags(page), []);
    assert.deepEqual(problems, []);
  });

  it('the core retries a request in a worker', async (test) => {
    const { code } = await bundle(
      `import { traffic } from 'sluice-elements/core';
      const response = await traffic.fetch('${api.url}/api/products/7?fail=1');
      postMessage([(await response.json()).id, traffic.stats.sent]);`,
      { root },
    );
    const { page } = await openPage(browser, test);
    await page.goto(`${api.url}/api/categories`);
    const message = await page.evaluate((code) => {
      const script = new Blob([code], { type: 'text/javascript' });
      const worker = new Worker(URL.createObjectURL(script), { type: 'module' });
      return new Promise((resolve) => {
        worker.onmessage = worker.onerror = (event) => resolve(event.data ?? event.message);
      });
    }, code);
    assert.deepEqual(message, [7, 2]);
  });
});
