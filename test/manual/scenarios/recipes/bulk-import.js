import assert from 'node:assert/strict';
import { it } from 'node:test';
import {
  chooseFile,
  setSwitches,
  statsOf,
  textOf,
  untilText,
  withoutStatus,
} from '../../observe.js';

const mugs = (length) =>
  Array.from({ length }, (_, index) => ({ name: `Mug ${index}`, price: 12 }));

export default function ({ take, open }) {
  const [html, js] = [take('html'), take('js')];

  async function startImport(test, products, switches) {
    const opened = await open(test, { html, js });
    await setSwitches(opened.url, switches);
    await chooseFile(opened.page, 'products.json', JSON.stringify(products));
    return opened;
  }

  it('imports each record once behind a limit, and lists the one that failed', async (test) => {
    const products = [{ name: 'Broken', price: 'free' }, ...mugs(60)];
    const { page, url, problems } = await startImport(test, products, { rate: 50, burst: 10 });
    await untilText(page, '#problems', 'Broken');
    await untilText(page, '#summary', '60 of 61 imported');
    assert.match(await textOf(page, '#problems'), /^Broken: failed\. .*price/);
    assert.deepEqual(Object.values((await statsOf(url)).applied), Array(60).fill(1));
    assert.deepEqual(withoutStatus(400, withoutStatus(429, problems)), []);
  });

  it('cancels a paused import, and lists exactly what was not sent for Retry to send', async (test) => {
    const { page, url, problems } = await startImport(test, mugs(100), { hold: 'head' });
    await statsOf(url, { held: 1 });
    await page.click('#pause');
    await setSwitches(url, {});
    await fetch(`${url}/api/release`, { method: 'POST' });
    await page.waitForFunction(() => document.querySelector('progress').value > 0);
    await page.click('#cancel');
    await untilText(page, '#problems', 'unsent');
    const applied = Object.keys((await statsOf(url)).applied);
    assert.equal(applied.length + (await page.$$('li')).length, 100);

    await page.click('#retry');
    await page.waitForSelector('li', { hidden: true });
    assert.deepEqual(Object.values((await statsOf(url)).applied), Array(100).fill(1));
    assert.deepEqual(problems, []);
  });

  it('does not retry a record that the server may have', async (test) => {
    const { page, url } = await startImport(test, mugs(2), { fail: 1, status: 504 });
    await untilText(page, '#problems', 'unknown');
    assert.equal(Object.keys((await statsOf(url)).applied).length, 1);
    assert.ok(await page.$eval('#retry', ({ hidden }) => hidden));
  });

  it('says so if the file is not a list', async (test) => {
    const { page } = await startImport(test, { name: 'Mug' }, {});
    await untilText(page, '#summary', 'The file could not be read');
  });
}
