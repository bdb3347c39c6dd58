import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, serve, newPage } = useSite();

const script = (tag) => `<script type="module" src="/components/${tag}/index.ts"></script>`;

/** Serves a page, and returns its address. */
function publish(body) {
  const path = `/${randomUUID()}.html`;
  serve(path, `<!doctype html><link rel="icon" href="data:,">${body}`);
  return url + path;
}

/** The queries of the page's requests for products, as they leave. */
function searchesOf(page) {
  const searches = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.endsWith('/products')) searches.push(searchParams.get('q'));
  });
  return searches;
}

const shows = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector).textContent.includes(text),
    {},
    selector,
    text,
  );

/** Keeps the page out of the back/forward cache, so that Back loads it again. */
const forbidCache = (page) => page.evaluate(() => addEventListener('unload', () => {}));

describe('a list’s first request', () => {
  const LIST =
    '<infinite-list id="list" manual src="/api/products"><template><p data-text="name"></p></template></infinite-list>';
  const SCRIPTS = script('infinite-list') + script('debounced-input');

  it('waits for an input whose script comes after the list’s', async (test) => {
    const page = await newPage(test);
    const searches = searchesOf(page);
    await page.goto(
      publish(`${LIST}<debounced-input for="list" name="q" value="lamp"></debounced-input>
      <script type="module">
        await import('/components/infinite-list/index.ts');
        await new Promise(requestAnimationFrame);
        await import('/components/debounced-input/index.ts');
      </script>`),
    );
    await page.waitForSelector('[data-key]');
    assert.deepEqual(searches, ['lamp']);
  });

  for (const [shape, input] of Object.entries({
    bare: '<debounced-input for="list" name="q"></debounced-input>',
    wrapping: '<debounced-input for="list"><input name="q"></debounced-input>',
  })) {
    it(`has what the browser restores to a ${shape} input after Back`, async (test) => {
      const page = await newPage(test);
      await page.goto(publish(SCRIPTS + LIST + input));
      await page.waitForSelector('[data-key]');
      await page.focus(shape === 'bare' ? 'debounced-input' : 'input');
      await Promise.all([
        page.waitForResponse((response) => response.url().includes('q=lamp')),
        page.keyboard.type('lamp\n'),
      ]);
      await forbidCache(page);
      await page.goto(publish('Elsewhere'));
      const searches = searchesOf(page);
      await page.goBack();
      await page.waitForSelector('[data-key]');
      assert.deepEqual(searches, ['lamp']);
    });
  }
});

describe('a guarded form that leaves the page', () => {
  for (const cached of [true, false]) {
    it(`is posted once for a double click, and again after Back to a ${cached ? 'cached' : 'reloaded'} page`, async (test) => {
      const page = await newPage(test);
      const api = `${url}/api/@${randomUUID()}`;
      const stats = async (query = '') => (await fetch(`${api}/stats?${query}`)).json();
      await page.goto(
        publish(`${script('throttled-button')}
        <form method="post" action="${api}/echo?hold=head">
          <throttled-button interval="1h"><button>Pay</button></throttled-button>
        </form>`),
      );
      if (!cached) await forbidCache(page);
      await page.evaluate(() => (window.isOriginal = true));
      const { x, y } = await (await page.$('button')).clickablePoint();

      for (const posts of [1, 2]) {
        const left = page.waitForNavigation();
        await page.mouse.click(x, y);
        await stats(`held=${posts}`);
        await page.mouse.click(x, y);
        await fetch(`${api}/release`, { method: 'POST' });
        await left;
        assert.equal((await stats()).requests, posts);
        await page.goBack();
        if (posts === 1) assert.equal(await page.evaluate(() => !!window.isOriginal), cached);
      }
    });
  }
});

describe('the input stories', () => {
  async function openStory(test, name) {
    const page = await newPage(test);
    await page.goto(`${url}/stories/${name}`);
    return page;
  }

  it('filter the shop from a link, a choice and Back', async (test) => {
    const page = await openStory(test, 'input-shop.html?q=lamp&maxPrice=40');
    const totalOf = async (query) =>
      (await (await fetch(`${url}/api/products?${query}`)).json()).total.toLocaleString('en');
    await shows(page, 'output', await totalOf('q=lamp&maxPrice=40'));
    await page.click('[name=inStock]');
    await shows(page, 'output', await totalOf('q=lamp&maxPrice=40&inStock=on'));
    assert.equal(new URL(page.url()).search, '?q=lamp&maxPrice=40&inStock=on');
    await page.goBack();
    await shows(page, 'output', await totalOf('q=lamp&maxPrice=40'));
    await page.click('[type=reset]');
    await shows(page, 'output', '1,000,000');
  });

  for (const path of ['../index.html', 'input-shop.html']) {
    it(`keep every filter of ${path} in reach on a phone that is held sideways`, async (test) => {
      const page = await openStory(test, path);
      await page.setViewport({ width: 844, height: 390 });
      await page.waitForSelector('[data-key]');
      await page.$eval('infinite-list', (list) => list.scrollToIndex(40));
      const outOfReach = await page.$$eval('[role=search] :is(input, select, button)', (controls) =>
        controls.flatMap((control) => {
          control.scrollIntoView({ block: 'nearest', inline: 'nearest' });
          const { x, y, width, height } = control.getBoundingClientRect();
          const found = document.elementFromPoint(x + width / 2, y + height / 2);
          return found === control ? [] : control.outerHTML;
        }),
      );
      assert.deepEqual(outOfReach, []);
    });
  }

  it('name the search field by its label, and log a search', async (test) => {
    const page = await openStory(test, 'input-ime.html');
    await page.type('::-p-aria(Search[role="searchbox"])', 'lamp');
    await shows(page, '#searched', 'lamp');
  });

  it('fill the reading bar', async (test) => {
    const page = await openStory(test, 'scroll-reading.html');
    await page.keyboard.press('End');
    await page.waitForFunction(
      () =>
        document.querySelector('.bar').getBoundingClientRect().width ===
        document.documentElement.clientWidth,
    );
  });

  it('send one order for three clicks', async (test) => {
    const page = await openStory(test, 'button-double-submit.html');
    await page.$eval('button', (button) => [1, 2, 3].forEach(() => button.click()));
    await shows(page, 'output', 'Ordered.');
    assert.equal(await page.$eval('#sent', ({ textContent }) => textContent), '1');
  });

  it('show the final size of the window', async (test) => {
    const page = await openStory(test, 'debounce-resize.html');
    await page.setViewport({ width: 700, height: 500 });
    await shows(page, '#debounced', '700 × 500');
  });
});
