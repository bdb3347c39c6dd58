import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { launchChrome } from '../../support/chrome.js';
import { MeasuredPage } from './measured-page.js';

const BLANK_PAGE = '<!doctype html><meta charset="utf-8"><body style="margin: 0">';

/** A browser that opens a workload's modules, each in a profile of its own with nothing cached. */
export class Pages {
  #browser;
  #server;
  #bundle;
  #profile;
  #scripts = new Map();
  #contexts = [];

  static async launch({ bundle, chromeArgs = [], profile }) {
    const pages = new Pages();
    pages.#bundle = bundle;
    pages.#profile = profile;
    pages.#browser = await launchChrome({
      // HTTP/2 needs TLS, and the workloads' servers sign their own certificates.
      args: ['--ignore-certificate-errors', ...chromeArgs],
      // Recording network events would add CPU to every request.
      networkEnabled: false,
      protocolTimeout: 0,
    });
    pages.#server = createServer((request, response) =>
      response.setHeader('content-type', 'text/html').end(BLANK_PAGE),
    );
    await once(pages.#server.listen(0, '127.0.0.1'), 'listening');
    return pages;
  }

  browserVersion() {
    return this.#browser.version();
  }

  /**
   * Loads `module` (a file URL) into a blank page, or into the page at `url`. With `early` it runs
   * before that page does, to watch it load. `slowdown` makes the CPU that many times slower.
   */
  async open(module, { url, viewport = { width: 800, height: 600 }, early, slowdown } = {}) {
    const content = await this.#script(fileURLToPath(module));
    const context = await this.#browser.createBrowserContext();
    this.#contexts.push(context);
    const page = await context.newPage();
    const measured = await MeasuredPage.attach(page, this.#profile);
    await page.setViewport(viewport);
    if (slowdown) await page.emulateCPUThrottling(slowdown);
    if (early) await page.evaluateOnNewDocument(content);
    await page.goto(url ?? `http://127.0.0.1:${this.#server.address().port}/`);
    if (!early) await page.addScriptTag({ content });
    return measured;
  }

  async closeAll() {
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
  }

  async close() {
    this.#server.close();
    await this.#browser.close();
  }

  async #script(path) {
    if (!this.#scripts.has(path)) {
      const source = `export * from ${JSON.stringify(path)};`;
      const { code } = await this.#bundle(source, {
        format: 'iife',
        name: 'workload',
        minify: false,
      });
      this.#scripts.set(path, code);
    }
    return this.#scripts.get(path);
  }
}
