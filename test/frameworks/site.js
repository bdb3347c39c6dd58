import assert from 'node:assert/strict';
import { openPage } from '../package/open-page.js';
import { serve } from './serve.js';

/** The failures that the checks inject, and the notice of Lit's development build. */
const EXPECTED = /status of 500|^Lit is in dev mode/;

/** The built apps and the demo API, as the checks use them. */
export class Site {
  #browser;
  #server;

  constructor(browser) {
    this.#browser = browser;
  }

  get url() {
    return this.#server.url;
  }

  async start(dist) {
    this.#server = await serve(dist);
  }

  async stop() {
    await this.#server?.close();
  }

  /** Resolves with the demo API's counters, once they are at least those of `query`. */
  async stats(query = '') {
    return (await fetch(`${this.url}/api/stats?${query}`)).json();
  }

  async setSwitches(switches) {
    await fetch(`${this.url}/api/switches`, { method: 'PUT', body: JSON.stringify(switches) });
  }

  /** Opens a page on a fresh API, blank if there is no `path`. `assertQuiet` checks its console. */
  async open(test, path) {
    await fetch(`${this.url}/api/stats`, { method: 'DELETE' });
    const { page, problems } = await openPage(this.#browser, test);
    if (path) await page.goto(this.url + path);
    const unexpected = () => problems.filter((text) => !EXPECTED.test(text));
    return { page, assertQuiet: () => assert.deepEqual(unexpected(), []) };
  }
}
