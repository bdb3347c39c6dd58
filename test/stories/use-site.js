import assert from 'node:assert/strict';
import { after } from 'node:test';
import { startSite } from '../../stories/server/site.js';
import { launchChrome } from '../support/chrome.js';
import { gatherProblems } from '../support/gather-problems.js';

/** Pages that a test makes up, by path: HTML, or a function that is given the Koa context. */
const madeUp = new Map();

const site = await startSite({
  middleware: [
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
  return { url: site.url, serve: (path, page) => madeUp.set(path, page), newPage };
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
