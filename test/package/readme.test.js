import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import manifest from '../../package.json' with { type: 'json' };
import { createDemoApi } from '../../stories/server/demo-api.js';
import { bundle } from '../support/bundle.js';
import { launchChrome } from '../support/chrome.js';
import { createConsumer } from './consumer.js';
import { openPage } from './open-page.js';

const { root, installed } = await createConsumer();
const readme = await readFile(join(installed, 'README.md'), 'utf8');
const classicScript = await readFile(join(installed, 'dist/sluice.js'));

const blocks = [...readme.matchAll(/^```(\w*)\n([^]*?)^```/gm)].map((match) => ({
  language: match[1],
  code: match[2],
  line: readme.slice(0, match.index).split('\n').length,
}));

/** The demo API, sluice.js in any folder, and the markup under test at `/`. */
let markup;
const api = createDemoApi();
const server = createServer((req, res) =>
  api({ req, res }, () => {
    if (req.url.endsWith('/sluice.js'))
      res.setHeader('content-type', 'text/javascript').end(classicScript);
    else if (req.url === '/')
      res.setHeader('content-type', 'text/html; charset=utf-8').end(`<!doctype html>${markup}`);
    else res.writeHead(404).end();
  }),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await launchChrome();
after(() => {
  server.close();
  return browser.close();
});

async function visit(test, html) {
  markup = html;
  const opened = await openPage(browser, test);
  await opened.page.goto(`http://127.0.0.1:${server.address().port}/`);
  return opened;
}

/** True once every tag is defined, every list has rows and the first image is shown. */
function isWorking() {
  const lists = [...document.querySelectorAll('infinite-list')];
  return (
    !document.querySelector(':not(:defined)') &&
    lists.every((list) => list.querySelector('[data-key]')?.textContent.trim()) &&
    document.querySelector('lazy-img')?.matches(':state(loaded)') !== false
  );
}

const runners = {
  async html(test, code) {
    const script = code.includes('sluice.js') ? '' : '<script src="sluice.js"></script>';
    const { page, problems } = await visit(test, script + code);
    await page.waitForFunction(isWorking, { polling: 'raf' });
    assert.deepEqual(problems, []);
  },

  async js(test, code) {
    const { page, problems } = await visit(test, '');
    const bundled = await bundle(code, { root });
    await page.evaluate(async (code) => {
      await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    }, bundled.code);
    await page.waitForNetworkIdle();
    assert.deepEqual(problems, []);
  },

  sh(test, code) {
    for (const [, script] of code.matchAll(/\bnpm (?:run |(?=start|test))([\w:]+)/g))
      assert.ok(script in manifest.scripts, `There is no script named ${script}.`);
  },
};

describe("the README's", () => {
  it('blocks are each in a language that is run here', () => {
    assert.deepEqual(
      new Set(blocks.map(({ language }) => language)),
      new Set(Object.keys(runners)),
    );
  });

  for (const { language, code, line } of blocks)
    it(`${language} at line ${line} works`, (test) => runners[language](test, code));
});
