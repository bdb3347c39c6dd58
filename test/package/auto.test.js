import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launchChrome } from '../support/chrome.js';
import { createConsumer, TAGS } from './consumer.js';
import { AUTO_BUDGETS } from './imports.js';
import { openPage } from './open-page.js';
import { ASSETS, holdFiles, startStaticSite } from './static-site.js';

const { installed } = await createConsumer();
const browser = await launchChrome();
after(() => browser.close());

const AUTO = `<script type="module" src="${ASSETS}/auto.js"></script>`;
const IMAGE = '<lazy-img src="/api/images/1" width="120" height="90" alt=""></lazy-img>';
const LIST = `<infinite-list src="/api/products?page={page}&limit={limit}">
  <template><p><lazy-img data-attr-src="thumbnail" width="120" height="90"></lazy-img></p></template>
</infinite-list>`;
const LOADED = 'lazy-img:state(loaded)';

async function visit(test, html, options) {
  const site = await startStaticSite(test, installed, { html, ...options });
  const { page, problems } = await openPage(browser, test);
  // The load event may wait for the files that a test holds back.
  await page.goto(site.url, { waitUntil: 'domcontentloaded' });
  return { site, page, problems };
}

const whenDefined = (page, tag) =>
  page.waitForFunction((tag) => !!customElements.get(tag), {}, tag);
const definedTags = (page) =>
  page.evaluate((tags) => tags.filter((tag) => customElements.get(tag)), TAGS);
const readChunk = (name) =>
  readFile(join(installed, 'dist', name.startsWith('auto.js') ? '' : 'auto', name));
const isProducts = ({ url }) => url.startsWith('/api/products?');

/** The source files that went into these chunks, by their source maps. */
async function sourcesOf(files) {
  const maps = await Promise.all(files.map((name) => readChunk(`${name}.map`)));
  return maps.flatMap((map) => JSON.parse(map).sources);
}

describe('what auto.js fetches', () => {
  it('is nothing on a page without tags', async (test) => {
    const { site, page } = await visit(test, `${AUTO}<p>Hello</p><other-tag></other-tag>`);
    await page.waitForNetworkIdle();
    assert.deepEqual(site.files, ['auto.js']);
  });

  for (const tag of TAGS) {
    it(`is no other tag's code for <${tag}>`, async (test) => {
      const { site, page } = await visit(test, `${AUTO}<${tag}></${tag}>`);
      await whenDefined(page, tag);
      const sources = await sourcesOf(site.files);
      const fetched = TAGS.filter((each) => sources.some((path) => path.includes(`/${each}/`)));
      assert.deepEqual(fetched, [tag]);
      assert.deepEqual(await definedTags(page), [tag]);
    });
  }

  for (const [tag, budget] of Object.entries(AUTO_BUDGETS)) {
    it(`is at most ${budget} kB for <${tag}>`, async (test) => {
      const { site, page } = await visit(test, `${AUTO}<${tag}></${tag}>`);
      await whenDefined(page, tag);
      let bytes = 0;
      for (const name of site.files) bytes += gzipSync(await readChunk(name), { level: 9 }).length;
      assert.ok(bytes <= budget * 1000, `It is ${bytes} bytes, gzipped.`);
    });
  }

  it('holds each module once, however many tags need it', async (test) => {
    const markup = TAGS.map((tag) => `<${tag}></${tag}>`).join('');
    const { site, page } = await visit(test, AUTO + markup);
    await page.waitForFunction(() => !document.querySelector(':not(:defined)'));
    const sources = await sourcesOf(site.files.filter((name) => name !== 'auto.js'));
    assert.deepEqual(sources, [...new Set(sources)]);
  });

  it("is asked for all at once, the tags in a list's rows included", async (test) => {
    const site = await startStaticSite(test, installed, { html: AUTO + LIST });
    const { page } = await openPage(browser, test);
    await page.goto(site.url);
    await page.waitForSelector(LOADED);
    const chunks = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.includes('/auto/'))
        .map(({ name }) => name.split('/').pop()),
    );

    // The server sees only six requests at a time, so the browser is asked what it has started.
    const { intercept, release } = holdFiles(/-/);
    const held = await startStaticSite(test, installed, { html: AUTO + LIST, intercept });
    const missing = new Set(chunks);
    const asked = page.waitForRequest((request) => {
      missing.delete(request.url().split('/').pop());
      return !missing.size;
    });
    await page.goto(held.url, { waitUntil: 'domcontentloaded' });
    await asked;
    assert.ok(chunks.some((name) => name.startsWith('lazy-img')));
    release();
  });
});

describe('the code for a wrapped image', () => {
  const WRAPPED = `<lazy-img><img src="${ASSETS}/photo" loading="lazy" width="120" height="90"></lazy-img>`;
  /** Keeps auto.js from losing its patience, however slow the machine is. */
  const NO_TIMERS = '<script>setTimeout = () => {}</script>';

  async function visitSlowImage(test, head) {
    const { intercept, release } = holdFiles(/^photo$/);
    const html = `${head}${AUTO}${WRAPPED}<p style="height: 300vh">`;
    const failLater = (name) => intercept(name)?.then(() => 404);
    return { ...(await visit(test, html, { intercept: failLater })), release };
  }

  it('waits for the images in view, even if they fail', async (test) => {
    const { site, page, release } = await visitSlowImage(test, NO_TIMERS);
    await page.waitForNetworkIdle({ concurrency: 1 });
    assert.deepEqual(site.files.toSorted(), ['auto.js', 'photo']);
    release();
    await whenDefined(page, 'lazy-img');
  });

  it('waits no longer once the reader scrolls', async (test) => {
    const { page } = await visitSlowImage(test, NO_TIMERS);
    await page.evaluate(() => scrollBy(0, 10));
    await whenDefined(page, 'lazy-img');
  });

  it('does not wait for ever for an image that hangs', async (test) => {
    const { page } = await visitSlowImage(test, '');
    await whenDefined(page, 'lazy-img');
  });
});

describe('auto.js finds a tag', () => {
  const ADDITIONS = {
    'that a script creates': () => {
      const image = document.createElement('lazy-img');
      image.src = '/api/images/1';
      document.body.append(image);
    },
    'deep in innerHTML': (image) => (document.body.innerHTML = `<div><p>${image}</p></div>`),
    'in the shadow root of a new element': (image) => {
      const host = document.body.appendChild(document.createElement('div'));
      host.attachShadow({ mode: 'open' }).innerHTML = image;
    },
    'that a component renders some time after it is defined': (image) => {
      class LateCard extends HTMLElement {
        connectedCallback() {
          const root = this.attachShadow({ mode: 'open' });
          setTimeout(() => (root.innerHTML = image));
        }
      }
      customElements.define('late-card', LateCard);
    },
    'in a closed shadow root that it is told to observe': async (image, assets) => {
      const root = document.querySelector('late-card').attachShadow({ mode: 'closed' });
      (await import(`${assets}/auto.js`)).observe(root);
      root.innerHTML = image;
    },
  };
  for (const [title, add] of Object.entries(ADDITIONS)) {
    it(title, async (test) => {
      const html = `${AUTO}<late-card></late-card><svg><font-face /></svg>`;
      const { site, page, problems } = await visit(test, html);
      await page.evaluate(add, IMAGE, ASSETS);
      await site.until(() => site.requests.some(({ url }) => url === '/api/images/1'));
      assert.deepEqual(problems, []);
    });
  }

  it("after a form whose field is named like an element's property", async (test) => {
    const { page, problems } = await visit(
      test,
      `${AUTO}<form><input name="localName"></form>${IMAGE}`,
    );
    await page.waitForSelector(LOADED);
    assert.deepEqual(problems, []);
  });

  it('in a declarative shadow root', async (test) => {
    const html = `${AUTO}<div><template shadowrootmode="open">${IMAGE}</template></div>`;
    const { page } = await visit(test, html);
    const isShown = (loaded) => document.querySelector('div').shadowRoot.querySelector(loaded);
    await page.waitForFunction(isShown, {}, LOADED);
  });

  it('that the parser reaches after the script has run', async (test) => {
    const { intercept, release } = holdFiles(/^sluice\.css$/);
    // An inline script stops the parser for as long as a stylesheet before it is on its way.
    const html = `<script type="module" async>import '${ASSETS}/auto.js'; window.ran = true</script>
      <link rel="stylesheet" href="${ASSETS}/sluice.css"><script>0</script>${IMAGE}`;
    const site = await startStaticSite(test, installed, { html, intercept });
    const { page } = await openPage(browser, test);
    const loaded = page.goto(site.url);
    await page.waitForFunction('window.ran', { polling: 10 });
    assert.equal(await page.$('lazy-img'), null);
    release();
    await loaded;
    await page.waitForSelector(LOADED);
  });

  it('in a page that <infinite-pages> has fetched', async (test) => {
    const html = `${AUTO}<infinite-pages item-selector="p"><p>First</p><a rel="next" href="2">Next</a></infinite-pages>`;
    const nextPage = `<infinite-pages item-selector="p"><p>${IMAGE}</p></infinite-pages>`;
    const { page } = await visit(test, html, { nextPage });
    await page.waitForSelector(LOADED);
  });

  it('in <lazy-content> only once that shows it', async (test) => {
    const html = `${AUTO}<lazy-content when="interaction"><template>${IMAGE}</template></lazy-content>`;
    const { page } = await visit(test, html);
    await whenDefined(page, 'lazy-content');
    await page.waitForNetworkIdle();
    assert.deepEqual(await definedTags(page), ['lazy-content']);
    await page.click('lazy-content');
    await page.waitForSelector(LOADED);
  });
});

describe('with auto.js', () => {
  it("a page's script shares the tags' traffic and messages", async (test) => {
    const { site, page, problems } = await visit(
      test,
      `<script type="module">
        import { setMessages, traffic } from '${ASSETS}/auto/core.js';
        traffic.configure({ match: '/api', headers: { 'x-shop': 'lamps' } });
        setMessages('en', { loadMore: 'More lamps' });
      </script>
      ${AUTO}${LIST.replace('src=', 'manual src=')}`,
    );
    await page.waitForFunction(() =>
      document.querySelector('infinite-list').shadowRoot?.textContent.includes('More lamps'),
    );
    assert.equal(site.requests.find(isProducts).headers['x-shop'], 'lamps');
    assert.deepEqual(problems, []);
  });

  it('no tag starts before a policy whose code is slow to come', async (test) => {
    const { intercept, release } = holdFiles(/^traffic-policy/);
    const policy = '<traffic-policy match="/api" headers="X-Shop: lamps"></traffic-policy>';
    const { site, page, problems } = await visit(test, AUTO + LIST + policy, { intercept });
    await page.waitForNetworkIdle({ concurrency: 1 });
    assert.deepEqual(await definedTags(page), []);
    release();
    await page.waitForSelector(LOADED);
    assert.equal(site.requests.find(isProducts).headers['x-shop'], 'lamps');
    assert.deepEqual(problems, []);
  });

  it('a page that also has sluice.js fetches no chunk', async (test) => {
    const html = `<script src="${ASSETS}/sluice.js"></script>${AUTO}${LIST}`;
    const { site, page, problems } = await visit(test, html);
    await page.waitForSelector(LOADED);
    assert.deepEqual(site.files.sort(), ['auto.js', 'sluice.js']);
    assert.deepEqual(problems, []);
  });

  for (const sources of ["'nonce-n0nce'", "'nonce-n0nce' 'strict-dynamic'", 'ORIGIN']) {
    it(`tags load from another origin under script-src ${sources}`, async (test) => {
      const cdn = await startStaticSite(test, installed);
      const policy = `default-src 'self'; style-src ORIGIN; script-src ${sources};
        require-trusted-types-for 'script'; trusted-types 'none'`;
      const { site, page, problems } = await visit(
        test,
        `<link rel="stylesheet" href="${cdn.origin}${ASSETS}/sluice.css">
        <script type="module" nonce="n0nce" src="${cdn.origin}${ASSETS}/auto.js"></script>${LIST}`,
        {
          headers: {
            'content-security-policy': policy.replaceAll('ORIGIN', cdn.origin).replace('\n', ''),
          },
        },
      );
      await page.waitForSelector(LOADED);
      assert.deepEqual(site.files, []);
      assert.deepEqual(problems, []);
    });
  }

  for (const chunk of ['debounced-input', 'base']) {
    it(`a form works while the ${chunk} chunk fails, and the tag starts once it comes`, async (test) => {
      let isDown = true;
      const { site, page } = await visit(
        test,
        `<link rel="stylesheet" href="${ASSETS}/sluice.css">${AUTO}<iframe name="results"></iframe>
        <form action="/api/products" target="results">
          <debounced-input><input name="q"></debounced-input>
        </form>`,
        { intercept: (name) => (isDown && name.startsWith(chunk) ? 503 : undefined) },
      );
      await site.until(() => site.files.some((name) => name.startsWith(chunk)));
      await page.type('input', 'lamp\n');
      await site.until(() => site.requests.some(({ url }) => url === '/api/products?q=lamp'));
      assert.deepEqual(await definedTags(page), []);
      isDown = false;
      await whenDefined(page, 'debounced-input');
      assert.equal(await page.$eval('debounced-input', ({ value }) => value), 'lamp');
    });
  }
});
