import assert from 'node:assert/strict';
import { after } from 'node:test';
import { startSite } from '../../stories/server/site.js';
import { launchChrome } from '../support/chrome.js';
import { gatherProblems } from '../support/gather-problems.js';

/** Pages that a test makes up, by path: HTML, or a function that is given the Koa context. */
const madeUp = new Map();

/** @type {((context: object, next: () => unknown) => unknown) | undefined} */
let interceptor;

const site = await startSite({
  middleware: [
    (context, next) => (interceptor ? interceptor(context, next) : next()),
    (context, next) => {
      const page = madeUp.get(context.path);
      if (!page) return next();
      if (typeof page === 'function') return page(context, next);
      context.type = context.path.endsWith('.js') ? 'js' : 'html';
      context.body = page;
    },
  ],
});
const browser = await launchChrome();

/** Keeps the dev server and a browser up for the tests of a file. */
export function useSite() {
  after(async () => {
    await browser.close();
    await site.close();
  });
  return { url: site.url, serve: (path, page) => madeUp.set(path, page), newPage, failRequests };
}

/** The ways in which a server fails. A proxy's error page is HTML, whatever was asked for. */
const FAILURES = {
  503(context) {
    context.status = 503;
    context.body = '<h1>Service Unavailable</h1>';
  },
  drop(context) {
    context.respond = false;
    context.req.socket.destroy();
  },
};

/**
 * Fails the requests whose URL matches, until the test ends or the returned function is called.
 *
 * @param {import('node:test').TestContext} test
 * @param {RegExp} pattern
 * @param {keyof FAILURES} [how]
 */
function failRequests(test, pattern, how = 503) {
  interceptor = (context, next) => (pattern.test(context.url) ? FAILURES[how](context) : next());
  const restore = () => (interceptor = undefined);
  test.after(restore);
  return restore;
}

/** A page that fails the test if it logs an error or a warning, other than the `expected`. */
async function newPage(test, { expected, width = 1280, height = 800 } = {}) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width, height });
  const problems = gatherProblems(page, expected);
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  return page;
}
