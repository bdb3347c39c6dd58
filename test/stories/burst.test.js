import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, newPage } = useSite();

/** Opens the demo with a burst whose requests never leave, so that it runs until it is stopped. */
async function openDemo(test, options) {
  const page = await newPage(test, options);
  await page.evaluateOnNewDocument(() => {
    const { fetch } = window;
    window.fetch = (url, init) =>
      String(url).includes('/@plain/')
        ? new Promise((_, reject) => init.signal.addEventListener('abort', reject))
        : fetch(url, init);
  });
  await page.goto(url);
  return page;
}

const BUTTON = '#burst button:not([hidden])';
const textOf = (page, selector) => page.$eval(selector, (node) => node.innerText);
const focusedText = (page) => page.evaluate(() => document.activeElement.innerText);

describe('the demo’s burst', () => {
  it('takes a double click on Fire or on Stop as one click', async (test) => {
    const page = await openDemo(test);
    await page.click(BUTTON, { count: 2 });
    assert.equal(await textOf(page, BUTTON), 'Stop');
    await page.click(BUTTON, { count: 2 });
    assert.match(await textOf(page, BUTTON), /^Fire/);
    assert.equal(await textOf(page, '#sluice .completed'), '0');
  });

  it('keeps the focus on its button, and takes a held Enter as one press', async (test) => {
    const page = await openDemo(test);
    await page.focus(BUTTON);
    for (const label of [/^Stop$/, /^Fire/]) {
      await page.keyboard.down('Enter');
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
      assert.match(await focusedText(page), label);
    }
  });

  it('says why the shop stalls while plain fetch has its turn', async (test) => {
    const page = await openDemo(test);
    await page.click(BUTTON);
    assert.match(await textOf(page, '#burst'), /six connections, so the shop has to wait/);
    await page.click(BUTTON);
    assert.doesNotMatch(await textOf(page, '#burst'), /has to wait/);
  });

  it('keeps its largest figures apart on a phone', async (test) => {
    const page = await openDemo(test, { width: 390 });
    await page.click('#burst summary');
    const gaps = await page.$eval('#sluice tr:has(.completed)', (row) => {
      const figures = [...row.querySelectorAll('td')];
      for (const cell of figures) cell.textContent = cell.className ? '1,000' : '31.2 s';
      const boxes = figures.map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getBoundingClientRect();
      });
      return boxes.slice(1).map((box, index) => box.left - boxes[index].right);
    });
    assert.ok(Math.min(...gaps) >= 12, `the gaps are ${gaps} px`);
  });
});
