import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { launchChrome } from '../support/chrome.js';
import { createConsumer, TAGS } from './consumer.js';
import { openPage } from './open-page.js';
import { ASSETS, holdFiles, startStaticSite } from './static-site.js';

const { installed } = await createConsumer();
const browser = await launchChrome();
after(() => browser.close());

const STYLESHEET = `<link rel="stylesheet" href="${ASSETS}/sluice.css">`;
const AUTO = `<script type="module" src="${ASSETS}/auto.js"></script>`;
const SOURCE = 'src="/api/products/1/image"';

const image = (style = '') =>
  `<lazy-img ${SOURCE} width="400" height="300" style="${style}"></lazy-img>`;
const wrapped = (id) =>
  `<lazy-img><img src="/api/images/${id}" loading="lazy" width="700" height="400"></lazy-img>`;
const rows = [1, 2, 3].map((key) => `<p data-key="${key}" style="margin: 0">Row</p>`).join('');

/** Markup whose size is known before its script has run. Each tag has at least one case. */
const CASES = {
  'an image': image(),
  'an image in too narrow a box': `<div style="width: 200px">${image()}</div>`,
  'an image as a block': image('display: block'),
  'an image with a width in CSS': image('width: 50%'),
  'an image with a height in CSS': image('height: 90px'),
  'an image with a shape in CSS': image('width: 100px; aspect-ratio: 1'),
  'images in a grid': `<div style="display: grid; grid: auto / 1fr 1fr 1fr">${image().repeat(3)}</div>`,
  'images in a flex row': `<div style="display: flex">${image('width: 30%').repeat(2)}</div>`,
  'an image with another for errors': image().replace('><', `><img slot="error" ${SOURCE}><`),
  'a hidden image': image().replace('style', 'hidden style'),
  'wrapped images in a grid': `<div style="display: grid">${wrapped(1)}${wrapped(2)}</div>`,
  'a video': '<lazy-video width="320" height="180"><b slot="error">Sorry</b></lazy-video>',
  'a video of no stated size': '<lazy-video></lazy-video>',
  'lazy content': '<lazy-content when="interaction"><b slot="error">Sorry</b></lazy-content>',
  'a placeholder':
    '<lazy-content when="interaction"><div slot="placeholder">Map</div></lazy-content>',
  'an empty list': '<infinite-list><p slot="error">Sorry</p></infinite-list>',
  'a list with a height': '<infinite-list style="height: 200px"></infinite-list>',
  "a list with the server's rows": `<infinite-list>${rows}</infinite-list>`,
  'a list that waits for its first page': `<infinite-list src="${ASSETS}/unanswered"></infinite-list>`,
  'rows in two columns': `<infinite-list columns="2">${rows}</infinite-list>`,
  'rows in as many columns as fit': `<infinite-list columns="20rem">${rows}</infinite-list>`,
  "a server's pages": `<infinite-pages item-selector="[data-key]" manual>
    ${rows}<a rel="next" href="?page=2">Next</a><p slot="end">That is all</p></infinite-pages>`,
  'a wrapped field': '<debounced-input><input></debounced-input>',
  'a bare field': '<debounced-input style="width: 12em"></debounced-input>',
  'a wrapped button': '<throttled-button><button>Buy</button></throttled-button>',
  'a bare button': '<throttled-button>Buy</throttled-button>',
  'a scroller':
    '<throttled-scroll style="height: 50px"><p style="height: 90px"></throttled-scroll>',
  'a scroll indicator':
    '<throttled-scroll target="window"><p slot="indicator">Top</throttled-scroll>',
  'rules in a grid': `<div style="display: grid; gap: 9px">
    <traffic-policy></traffic-policy><traffic-batch></traffic-batch>Text</div>`,
  'a monitor': '<traffic-monitor></traffic-monitor>',
  'a collapsed monitor': '<traffic-monitor collapsed></traffic-monitor>',
  'a floating monitor': '<traffic-monitor floating></traffic-monitor>',
};

async function visit(test, html, { intercept, javaScript = true } = {}) {
  const site = await startStaticSite(test, installed, { html, intercept });
  const { page } = await openPage(browser, test);
  await page.setJavaScriptEnabled(javaScript);
  await page.goto(site.url, { waitUntil: 'domcontentloaded' });
  return { site, page };
}

/** Paints the markup, lets its tags start, and tells how far the text after it has moved. */
async function upgrade(test, head, markup) {
  const { intercept, release } = holdFiles(/-/);
  const html = `${head}${AUTO}${markup}<span id="after">The rest of the page</span>`;
  const { page } = await visit(test, html, {
    intercept: (name) => (name.startsWith('unanswered') ? new Promise(() => {}) : intercept(name)),
  });
  const locate = () =>
    page.$eval('#after', async (text) => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return [text.offsetLeft, text.offsetTop];
    });
  const before = await locate();
  release();
  await page.waitForFunction(() => !document.querySelector(':not(:defined)'));
  const moved = (await locate()).map((position, axis) => position - before[axis]);
  const shift = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
  });
  return { moved, shift };
}

describe('when the tags start', () => {
  it('a page without sluice.css shifts', async (test) => {
    assert.ok((await upgrade(test, '', image())).shift > 0);
  });

  for (const [title, markup] of Object.entries(CASES)) {
    it(`nothing shifts for ${title}`, async (test) => {
      assert.deepEqual(await upgrade(test, STYLESHEET, markup), { moved: [0, 0], shift: 0 });
    });
  }

  it('every tag has been tried', () => {
    const markup = Object.values(CASES).join('');
    assert.deepEqual(
      TAGS.filter((tag) => !markup.includes(`<${tag}`)),
      [],
    );
  });
});

describe('of a column of wrapped images', () => {
  const GALLERY = Array.from({ length: 12 }, (_, at) => `<p>${wrapped(at + 1)}</p>`).join('');
  /** The stylesheet's three seconds pass only when a test says so. */
  const NO_TIMEOUT = '<style>img { animation-delay: 0s, 1000s !important }</style>';
  const requested = ({ requests }) =>
    requests
      .flatMap(({ url }) => url.match(/(?<=images\/)\d+/)?.map(Number) ?? [])
      .sort((a, b) => a - b);

  async function visitGallery(test, head, options) {
    const visited = await visit(test, head + NO_TIMEOUT + GALLERY, options);
    await visited.site.until(() => requested(visited.site).length > 0);
    await visited.page.waitForNetworkIdle();
    return visited;
  }

  it('only those in view load before the script, where the browser would load more', async (test) => {
    const plain = await visitGallery(test, '');
    assert.ok(requested(plain.site).length > 3);
    const { site, page } = await visitGallery(test, STYLESHEET);
    assert.deepEqual(requested(site), [1, 2]);
    const clipOfFirst = await page.$eval('img', (img) => getComputedStyle(img).clipPath);
    assert.equal(clipOfFirst, 'none');
    await page.$eval('p:nth-of-type(9)', (row) => row.scrollIntoView());
    await site.until(() => requested(site).includes(9));
  });

  it('the browser takes over if the script never comes', async (test) => {
    const { site, page } = await visit(test, STYLESHEET + GALLERY);
    await site.until(() => requested(site).includes(4));
    const clips = await page.$$eval('img', (all) =>
      all.map((img) => getComputedStyle(img).clipPath),
    );
    assert.deepEqual(new Set(clips), new Set(['none']));
  });

  it('the script looks ahead once it has come', async (test) => {
    const { site } = await visitGallery(test, STYLESHEET + AUTO);
    await site.until(() => requested(site).includes(3));
  });

  it('none is clipped on paper', async (test) => {
    const { page } = await visitGallery(test, STYLESHEET);
    await page.emulateMediaType('print');
    assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  });

  it('all load without JavaScript', async (test) => {
    const { site } = await visitGallery(test, STYLESHEET, { javaScript: false });
    assert.equal(requested(site).length, 12);
  });
});

describe('sluice.css', () => {
  it('hides nothing and reserves no space without JavaScript', async (test) => {
    const fallback = `<lazy-img ${SOURCE}><noscript><img ${SOURCE}></noscript></lazy-img>`;
    const markup = Object.values(CASES).join('') + fallback;
    const look = async (head) => {
      const { page } = await visit(test, head + markup, { javaScript: false });
      await page.waitForNetworkIdle();
      return page.evaluate(() => ({
        shown: [...document.querySelectorAll('body :is(p, b, img, input, button)')].map((element) =>
          element.checkVisibility(),
        ),
        imageWidth: document.querySelector('lazy-img').offsetWidth,
      }));
    };
    assert.deepEqual(await look(STYLESHEET), await look(''));
  });

  it("loses to any of the page's own rules", async (test) => {
    const html = `<style>* { display: flex }</style>${STYLESHEET}${image()}`;
    const { page } = await visit(test, html);
    assert.equal(await page.$eval('lazy-img', (tag) => getComputedStyle(tag).display), 'flex');
  });
});
