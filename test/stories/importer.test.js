import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startNginx } from '../../stories/server/nginx.js';
import { useSite } from './use-site.js';

const { url, newPage } = useSite();

/** Starts an import behind nginx, with a higher rate and shorter-lived tokens than the story's own. */
async function startImport(test) {
  const nginx = await startNginx({ sitePort: Number(new URL(url).port) });
  const page = await newPage(test, { expected: /status of (401|415|429)/ });
  test.after(nginx.close);
  await page.goto(`${nginx.url}/stories/bulk-importer.html?rate=40&lifetime=6000`);
  const signIn = page.waitForRequest((request) => request.url().includes('/token'));
  await page.click('#start');
  const api = (await signIn).url().replace(/\/token.*/, '');
  const text = (id) => page.$eval(`#${id}`, (node) => node.textContent);
  const until = (id, pattern) =>
    page.waitForFunction(
      (id, source) => new RegExp(source).test(document.getElementById(id).textContent),
      { polling: 'mutation', timeout: 180_000 },
      id,
      pattern.source,
    );
  const stats = async () => (await fetch(`${api}/stats?log=0`)).json();
  await until('ok', /[2-9]\d|\d{3}/);
  return { page, text, until, stats };
}

describe('the importer story', () => {
  it('stores every part once, through a pause and expired tokens, and answers a click', async (test) => {
    const { page, text, until, stats } = await startImport(test);
    const storedBefore = Number(await text('ok'));
    await page.click('#open');
    await until('product', / ms$/);
    assert.ok(Number(await text('ok')) - storedBefore < 100, 'the click waited for the import');

    await page.click('#pause');
    await until('pause', /Resume/);
    await page.click('#pause');
    await until('server', /stored/);

    const { applied } = await stats();
    assert.deepEqual(Object.values(applied), Array(397).fill(1));
    const video = Object.keys(applied).filter((write) => /video.* 1000000 bytes$/.test(write));
    assert.equal(video.length, 200);
    assert.deepEqual(await Promise.all(['state', 'ok', 'failed'].map(text)), ['Done', '397', '3']);
    assert.match(await text('failures'), /setup-31\.exe, part 1: Programs cannot be imported/);
    assert.equal(await page.$eval('#large', (bar) => bar.position), 1);
    assert.ok(Number(await text('renewals')) >= 1);
  });

  it('counts what the server counts after a cancel', async (test) => {
    const { page, text, until, stats } = await startImport(test);
    await page.click('#cancel');
    await until('server', /stored/);
    assert.equal(Number(await text('ok')), Object.keys((await stats()).applied).length);
    assert.deepEqual([await text('state'), await text('unknown')], ['Cancelled', '0']);
    assert.ok(Number(await text('unsent')) > 0);
    assert.equal(await page.evaluate(() => document.activeElement.id), 'cancel');
  });
});
