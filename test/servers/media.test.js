import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { useBrowser } from './lanes/browser.js';
import { FORMS, serveImages, servePage } from './media/image-site.js';

const OURS = ['wrapped', 'src attribute'];

describe('images from a real server', { timeout: 10 * 60_000 }, () => {
  const browser = useBrowser({ source: "export * from '../media/page.js'" });

  async function open(test, markup, speed = 1) {
    const tab = await browser.open(test, await servePage(test));
    await tab.call('speedUp', speed);
    await tab.call('show', markup);
    return tab;
  }
  const shownOrFailed = (tab, count) =>
    tab.waitForFunction(`Page.countShown() === ${count} || Page.countErrors()`, { timeout: 0 });

  // Twenty times quicker than life: each answer stands for 4 s, and the last comes after 160 s.
  const slowly = () => sleep(200, 200);

  for (const form of Object.keys(FORMS)) {
    it(`shows 240 slow thumbnails with one request each (${form})`, async (test) => {
      const { requests, markup } = await serveImages(test, slowly);
      const tab = await open(test, markup(form, 240), 20);
      await shownOrFailed(tab, 240);
      assert.deepEqual([await tab.call('countErrors'), requests.length], [0, 240]);
    });
  }

  it('loads 240 slow tiles of <lazy-content> with one request each', async (test) => {
    const { origin, requests } = await serveImages(test, slowly);
    const tile = (_, at) =>
      `<lazy-content src="${origin}/${at}.json" style="height: 2px; overflow: clip"></lazy-content>`;
    const tab = await open(test, Array.from({ length: 240 }, tile).join(''), 20);
    const done =
      "!document.querySelector('lazy-content:not(:state(loaded))') || Page.countErrors()";
    await tab.waitForFunction(done, { timeout: 0 });
    assert.deepEqual([await tab.call('countErrors'), requests.length], [0, 240]);
  });

  for (const form of OURS) {
    it(`shows 200 thumbnails from a CDN that allows 20 a second (${form})`, async (test) => {
      const speed = 4;
      let accepted = [];
      const { requests, markup } = await serveImages(test, () => {
        const now = performance.now();
        accepted = accepted.filter((time) => now - time < 1000 / speed);
        return accepted.length < 20 && accepted.push(now) ? 200 : 429;
      });
      const tab = await open(test, markup(form, 200), speed);
      await tab.waitForFunction('Page.countShown() === 200');
      test.diagnostic(`${requests.length} requests, ${await tab.call('countErrors')} errors shown`);
      assert.ok(requests.length < 800, `${requests.length} requests`);
    });
  }

  for (const form of Object.keys(FORMS)) {
    it(`asks for every picture before it prints (${form})`, async (test) => {
      const { requests, markup } = await serveImages(test, () => sleep(20, 200));
      const size = 'width="400" height="300" style="display: block; margin-bottom: 900px"';
      const tab = await open(test, markup(form, 15, size));
      await tab.waitForFunction('Page.countShown()');
      await tab.evaluate(() => {
        // This runs after our own listener, at the moment from which the browser waits for images.
        addEventListener('beforeprint', () => {
          const images = [...document.body.children].map((each) => each.img ?? each);
          globalThis.known = images.filter(({ src }) => src).length;
        });
      });
      await tab.pdf();
      test.diagnostic(`${requests.length} requested, ${await tab.call('countShown')} loaded`);
      assert.equal(await tab.evaluate('known'), 15);
    });
  }

  describe('wrapped in a server’s HTML', () => {
    const BOOTSTRAP =
      '<link rel="stylesheet" href="/node_modules/bootstrap/dist/css/bootstrap.min.css">';
    const BEFORE_SCRIPT = '<style>lazy-img:has(img) { display: contents }</style>';

    async function visit(test, html) {
      const tab = await browser.open(test, 'about:blank');
      await tab.goto(await servePage(test, html));
      return tab;
    }
    const define = (tab) => tab.addScriptTag({ content: browser.script });

    it('loads the first screen with no script, and is laid out by Bootstrap as if unwrapped', async (test) => {
      const { origin } = await serveImages(test);
      const page = (form) => {
        const image = (name) =>
          FORMS[form](`${origin}/a`, `width="400" height="300" class="${name}"`);
        return `${BOOTSTRAP}${BEFORE_SCRIPT}<div class="row row-cols-3">
          <div class="col"><div class="card">${image('card-img-top')}<p class="card-body">A</p></div></div>
          <div class="col">${image('img-fluid')} text</div>
          <div class="col d-flex">${image('w-50 ms-auto')}</div></div>`;
      };
      const measure = async (tab) => {
        await tab.waitForFunction(() => [...document.images].every((img) => img.naturalWidth));
        return tab.$$eval('img, div, p', (all) =>
          all.map((each) => each.getBoundingClientRect().toJSON()),
        );
      };
      const native = await measure(await visit(test, page('native')));
      const tab = await visit(test, page('wrapped'));
      const markup = await tab.$eval('.row', ({ outerHTML }) => outerHTML);
      assert.deepEqual(await measure(tab), native);
      await tab.$eval('style', (style) => style.remove());
      await define(tab);
      assert.deepEqual(await measure(tab), native);
      assert.equal(await tab.$eval('.row', ({ outerHTML }) => outerHTML), markup);
    });

    it('is an image to assistive technology and to PhotoSwipe', async (test) => {
      const { origin, markup } = await serveImages(test);
      const tab = await visit(
        test,
        `<link rel="stylesheet" href="/node_modules/photoswipe/dist/photoswipe.css">
        <main style="margin-top: 9000px"><a href="${origin}/large" data-pswp-width="400" data-pswp-height="300">${markup('wrapped', 1)}</a></main>`,
      );
      await define(tab);
      const tree = await tab.accessibility.snapshot({ interestingOnly: false });
      const images = ({ role, name, children = [] }) =>
        /^im(g|age)$/.test(role) ? [name] : children.flatMap(images);
      assert.deepEqual(images(tree), ['A lake']);

      await tab.$eval('img', (img) => img.scrollIntoView());
      await tab.waitForSelector('lazy-img:state(loaded)');
      await tab.evaluate(async (dist) => {
        const { default: Lightbox } = await import(`${dist}/photoswipe-lightbox.esm.js`);
        const pswpModule = () => import(`${dist}/photoswipe.esm.js`);
        globalThis.lightbox = new Lightbox({ gallery: 'main', children: 'a', pswpModule });
        globalThis.lightbox.init();
      }, '/node_modules/photoswipe/dist');
      await tab.click('img');
      await tab.waitForSelector(`.pswp img[src="${origin}/large"]`);
      const slide = await tab.evaluate(() => {
        const { pswp } = globalThis.lightbox;
        return [pswp.currSlide.data.msrc, pswp.currSlide.data.alt, pswp.getThumbBounds().w];
      });
      assert.deepEqual(slide, [`${origin}/0`, 'A lake', 24]);
    });
  });
});
