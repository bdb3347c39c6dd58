import { after } from 'node:test';
import { createConsumer } from '../package/consumer.js';
import { openPage } from '../package/open-page.js';
import { bundle } from '../support/bundle.js';
import { launchChrome } from '../support/chrome.js';
import { ROOT } from '../support/pack.js';
import { serve } from './serve.js';

/** A snippet may name a host such as api.example.com, but no request leaves this machine. */
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** The other packages that snippets import, from this checkout. */
const PEERS = {
  axios: `${ROOT}/node_modules/axios`,
  vue: `${ROOT}/node_modules/vue/dist/vue.esm-browser.js`,
};

/** Ends the wait for a snippet that does not work. */
const PATIENCE_MS = 30_000;

const LOADS_TAGS = /<script[^>]+src="[^"]*(sluice|auto)\.js"|'sluice-elements';/;
const HAS_IMPORTS = /^\s*import\b/m;

/** Stands in for a reader of the manual, who has installed the package and has a browser. */
export async function createReader() {
  const { root, installed } = await createConsumer({ packages: ['react', 'react-dom'] });
  const browser = await launchChrome({ args: [LOOPBACK_ONLY] });
  after(() => browser.close());

  /** Opens a blank tab that is closed after the test. `problems` gathers errors and warnings. */
  async function openTab(test) {
    const tab = await openPage(browser, test);
    tab.page.setDefaultTimeout(PATIENCE_MS);
    return tab;
  }

  /**
   * Opens a page with this markup, and then runs a module in it. A module with imports is bundled
   * as an app's would be. One without is a fragment, and finds the package's exports as globals.
   *
   * @param {import('node:test').TestContext} test
   * @param {object} snippet
   * @param {string} [snippet.html] Is given dist/sluice.js, unless the snippet loads the tags itself.
   * @param {string} [snippet.js]
   * @param {() => object} [snippet.globals] Runs in the page, and gives the module's free names.
   * @param {(app: import('express').Express) => void} [snippet.routes]
   */
  async function open(test, { html = '', js, globals, routes }) {
    const files = { '/': asDocument(html, js) };
    const isFragment = js && !HAS_IMPORTS.test(js);
    if (js)
      files['/snippet.js'] = isFragment ? js : (await bundle(js, { root, alias: PEERS })).code;
    const site = await serve(test, { installed, files, routes });
    const tab = await openTab(test);

    await tab.page.goto(site.url);
    if (isFragment) await tab.page.evaluate('void Object.assign(globalThis, globalThis.Sluice)');
    if (globals) await tab.page.evaluate(`void Object.assign(globalThis, (${globals})())`);
    if (js) await tab.page.evaluate('import("/snippet.js").then(() => {})');
    return { ...site, ...tab };
  }

  return { installed, open, openTab };
}

function asDocument(html, js = '') {
  if (/^<!doctype/i.test(html)) return html;
  const script = LOADS_TAGS.test(html + js) ? '' : '<script src="/sluice.js"></script>';
  return `<!doctype html><html lang="en"><meta charset="utf-8" />${script}<body>${html}`;
}
