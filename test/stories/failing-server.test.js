import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { listStories } from '../../stories/server/story-index.js';
import { useSite } from './use-site.js';

const { url, newPage, failRequests } = useSite();

const API = /^\/api\//;
const FAILED_REQUEST = /^Failed to load resource/;

const text = (words) => `::-p-text(${words})`;
const RETRY = '::-p-aria(Retry[role="button"])';
const RETRY_ZH = '::-p-aria(重试[role="button"])';

/** A server-rendered shop has its first page already, and asks for another when it is searched. */
const RENDERED_SHOP = {
  requests: /[?&]category=/,
  choose: ['[name=category]', 'audio'],
  recovered: 'infinite-pages:not(:state(error), :state(loading)) .product',
};

/**
 * How a story shows a failure and recovers. By default it makes its request as it opens, and offers
 * a Retry button.
 *
 * @typedef {object} Recovery
 * @property {RegExp} [requests] The URLs that fail. Default: those of the API.
 * @property {[string, string]} [choose] A select, and the value to give it first.
 * @property {string} [start] The button that makes the request.
 * @property {string} [failed] What the reader sees after the failure.
 * @property {string | null} [retry] What the reader presses then; null if it recovers by itself.
 * @property {string} [recovered] What the reader sees in the end.
 *
 * @type {Record<string, Recovery>}
 */
const RECOVERIES = {
  'bulk-importer': pressAgain('#start', text('Try again.'), text('Importing…')),
  'button-double-submit': pressAgain('button', text('Try again.'), text('Ordered.')),
  'traffic-policy': {
    ...pressAgain('button', text('100 failed. Try again.'), 'traffic-monitor >>> .result.ok'),
    choose: ['[name=rate]', '50/s'],
  },
  'traffic-routes': pressAgain('#open', 'td.problem', `td${text('$')}`),
  'pages-shop': RENDERED_SHOP,
  'pages-shop-zh': { ...RENDERED_SHOP, failed: RETRY_ZH, retry: RETRY_ZH },
  'lazy-carousel': { recovered: '.progress .loaded' },
  'lazy-dashboard': { recovered: 'lazy-content h2' },
  'lazy-product': { recovered: 'lazy-content h2' },
  'lazy-video-feed': { recovered: 'lazy-video:state(loaded)' },
  'lazy-gallery': {
    failed: `output${text('Trying again')}`,
    retry: null,
    recovered: 'output:empty',
  },
};

/** @returns {Recovery} */
function pressAgain(button, failed, recovered) {
  return { start: button, failed, retry: button, recovered };
}

/** Opens a page on which requests give up at their first failure, so that no test waits for retries. */
async function openImpatient(test, path) {
  const page = await newPage(test, { expected: FAILED_REQUEST, width: 390 });
  // An earlier test may have loaded the same pictures, and one from the cache could not fail.
  await (await page.createCDPSession()).send('Network.clearBrowserCache');
  await page.evaluateOnNewDocument(() => {
    document.addEventListener(
      'readystatechange',
      () => {
        document.body.insertAdjacentHTML(
          'beforeend',
          '<traffic-policy retries="0" outage-timeout="1ms"></traffic-policy>',
        );
      },
      { once: true },
    );
  });
  await page.goto(url + path, { waitUntil: 'domcontentloaded' });
  // A story that imports only the core has not defined the tag.
  await page.evaluate(async () => void (await import('/components/index.ts')));
  return page;
}

/** With `visible`, Puppeteer polls on each frame. Otherwise it would miss a change of `:state()`. */
const see = (page, selector) => page.waitForSelector(selector, { visible: true });

/** `newPage` fails the test on any uncaught error or unhandled rejection. */
async function failAndRecover(test, path, how, recovery = {}) {
  const {
    choose,
    start,
    failed = RETRY,
    retry = RETRY,
    recovered = '[data-key] [data-text]',
  } = recovery;
  const restore = failRequests(test, recovery.requests ?? API, how);
  const page = await openImpatient(test, path);
  if (choose) await page.select(...choose);
  if (start) await page.click(start);
  await see(page, failed);
  const shown = await page.$eval('main', (main) => main.innerText);
  assert.doesNotMatch(shown, /^\s*products$/m, 'a total is shown without its number');

  restore();
  if (retry) await page.locator(retry).click();
  await page.waitForSelector(recovered, { visible: recovered.includes(':state(') });
}

const stories = await listStories();

describe('while the server fails', () => {
  it('the demo says so, and recovers', (test) => failAndRecover(test, '/', 503));

  for (const { name, needsApi } of stories) {
    const path = `/stories/${name}.html`;
    const recovery = RECOVERIES[name];
    if (!needsApi) {
      it(`${name} works without it`, async (test) => {
        failRequests(test, API);
        // This page expects no failed request, so one would fail the test.
        const page = await newPage(test);
        await page.goto(url + path);
        await see(page, 'h1');
      });
      continue;
    }
    it(`${name} says so, and recovers`, (test) => failAndRecover(test, path, 503, recovery));
    // A story with an error message of its own must also handle a `fetch` that rejects.
    if (recovery?.failed) {
      it(`${name} recovers from a lost connection`, (test) =>
        failAndRecover(test, path, 'drop', recovery));
    }
  }

  for (const path of ['/', '/stories/input-shop.html']) {
    it(`${path} marks the pictures that failed`, async (test) => {
      failRequests(test, /^\/api\/.*\/image/);
      const page = await openImpatient(test, path);
      await page.$eval('infinite-list', (list) => list.scrollIntoView());
      await see(page, 'lazy-img:state(error) > [slot=error]');
    });
  }

  it('list-orders keeps the orders that it could not change selected', async (test) => {
    const page = await openImpatient(test, '/stories/list-orders.html');
    await page.locator('[data-key] input').click();
    const restore = failRequests(test, API);
    await page.click('button');
    await see(page, `output${text('1 could not be changed. Try again.')}`);
    restore();
    await (await see(page, 'throttled-button:not(:state(busy)) button')).click();
    await see(page, `output${text('0 selected')}`);
  });
});
