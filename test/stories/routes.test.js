import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, newPage } = useSite();

const JOBS = { import: 400, stock: 50, recommendations: 10 };

async function openShop(test) {
  const page = await newPage(test, { expected: /status of (429|502)|ERR_INTERNET_DISCONNECTED/ });
  await page.goto(`${url}/stories/traffic-routes.html`);
  return page;
}

const textOf = (page, selector) => page.$eval(selector, (node) => node.textContent);
const countOf = async (page, selector) => Number(await textOf(page, selector));

/** Clicks, and gives the cells of the new row once it has a time, or once 60 more are imported. */
async function click(page, button) {
  const limit = (await countOf(page, '#import .done')) + 60;
  await page.click(button);
  await page.waitForFunction(
    (limit) =>
      document.querySelector('tbody td:last-child').textContent ||
      document.querySelector('#import .done').textContent >= limit,
    { polling: 'mutation' },
    limit,
  );
  return page.$$eval('tbody tr:first-child td', (cells) => cells.map((cell) => cell.textContent));
}

async function assertAllAccountedFor(page) {
  await page.waitForSelector('#start[aria-disabled=false]');
  for (const [id, count] of Object.entries(JOBS)) {
    const ended = (await countOf(page, `#${id} .done`)) + (await countOf(page, `#${id} .failed`));
    assert.equal(ended, count);
  }
}

describe('the shop that stays quick', () => {
  it('answers clicks while the background work goes on, and loses none of it', async (test) => {
    const page = await openShop(test);
    await page.click('#start');
    await page.waitForFunction(() => document.querySelector('#import .done').textContent >= 20);
    for (const [button, expected] of [
      ['#open', /, \$\d/],
      ['#buy', /^Added to the basket$/],
      ['#create', /^Created product \d+$/],
    ]) {
      const [result, took] = await click(page, button);
      assert.match(result, expected);
      assert.match(took, /^\d+ ms$/);
    }
    assert.equal(await countOf(page, '#import .failed'), 0);
    assert.equal(await countOf(page, '#stock .failed'), 0);
    assert.ok((await countOf(page, '#stock .done')) > 0);
  });

  it('shows the background requests that plain fetch loses', async (test) => {
    const page = await openShop(test);
    await page.select('label select', 'fetch');
    await page.click('#start');
    await assertAllAccountedFor(page);
    assert.equal(await textOf(page, '#import .problem'), 'The server answered 429.');
    assert.equal(await textOf(page, '#recommendations .problem'), 'The server answered 502.');
  });

  it('stops the background work by keyboard, and keeps the focus', async (test) => {
    const page = await openShop(test);
    await page.click('#start');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await assertAllAccountedFor(page);
    assert.equal(await textOf(page, ':focus'), 'Stop');
    assert.equal(await textOf(page, '#import .problem'), 'You stopped it.');
  });

  it('draws the monitor’s requests once they are scrolled to on a phone', async (test) => {
    const page = await openShop(test);
    await page.setViewport({ width: 390, height: 844 });
    await page.$eval('#open', (button) => button.click());
    await page.waitForFunction(() => {
      const monitor = document.querySelector('traffic-monitor');
      monitor.scrollIntoView();
      const result = monitor.shadowRoot.querySelector('.result.ok');
      return result?.checkVisibility({ contentVisibilityAuto: true });
    });
  });

  it('shows a click that fails', async (test) => {
    const page = await openShop(test);
    await page.select('label select', 'fetch');
    await page.setOfflineMode(true);
    const [result] = await click(page, '#buy');
    assert.equal(result, '“Add to the basket” failed. Failed to fetch');
  });
});
