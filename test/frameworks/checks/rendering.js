import assert from 'node:assert/strict';
import { it } from 'node:test';
import { search } from './browse.js';
import { useControls } from './controls.js';

/** Hydrates late, when the elements have long been at work, and checks that the nodes were kept. */
async function hydrate(page, until) {
  const root = await page.$('#root');
  const first = await root.$('*');
  await root.evaluate((node) => node.dispatchEvent(new Event('hydrate')));
  await page.waitForFunction(until);
  assert.ok(await first.evaluate((node) => node.isConnected));
}

/** Both frameworks leave a private member on a node that they have taken over. */
const isTakenOver = () =>
  Object.getOwnPropertyNames(document.querySelector('pre')).some((name) => name.startsWith('__'));

export function checkHydration(site, app) {
  it(`${app} hydrates the app, and the first event arrives`, async (test) => {
    const { page, assertQuiet } = await site.open(test, `/${app}/rendered`);
    await page.waitForSelector('infinite-list:state(more)');
    await hydrate(page, () => document.querySelector('article'));
    await search(page, 'lamp');
    assertQuiet();
  });

  it(`${app} hydrates the controls`, async (test) => {
    const { page, assertQuiet } = await site.open(test, `/${app}/rendered?controls`);
    await hydrate(page, isTakenOver);
    await useControls(page);
    assertQuiet();
  });
}

const shows = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent === text,
    {},
    selector,
    text,
  );

async function useTags(page) {
  await shows(page, '#given.numbers [data-key]', '0');
  await shows(page, '#sourced [data-key]', '2.0');
  await shows(page, 'lazy-content b', '1');
  await page.$eval('throttled-scroll', (box) => box.scrollTo(0, 40));
  await shows(page, 'throttled-scroll p', '40');
  const settings = () =>
    page.$eval('#given', ({ pageSize, manual, columns }) => [pageSize, manual, columns]);
  assert.deepEqual(await settings(), [3, false, 2]);

  await page.click('#change');
  await shows(page, '#given [data-key]', '1');
  await shows(page, '#sourced [data-key]', '3.0');
  await shows(page, 'lazy-content b', '2');
  assert.deepEqual(await settings(), [3, false, 1]);
  await page.click('#jump');
  await page.waitForSelector('#given [data-key="501"]');
}

export function checkReactComponents(site) {
  it('the React components follow their props', async (test) => {
    const { page, assertQuiet } = await site.open(test, '/react/?tags');
    await useTags(page);
    assertQuiet();
  });

  it("React's LazyContent drops one user's JSON at a reset", async (test) => {
    const { page, assertQuiet } = await site.open(test, '/react/?tags');
    const content = await page.waitForSelector('lazy-content b');
    await page.evaluate(() => globalThis[Symbol.for('sluice.traffic')].reset());
    await page.waitForFunction((node) => !node.isConnected, {}, content);
    await shows(page, 'lazy-content b', '1');
    assertQuiet();
  });

  it('the React components render attributes and first rows on the server', async (test) => {
    const markup = await (await fetch(`${site.url}/react/rendered?tags`)).text();
    assert.match(
      markup,
      /<lazy-video src="[^"]+" width="160" height="90" muted="\w*" playsinline=/,
    );
    assert.match(markup, /page-size="3"/);
    assert.deepEqual(markup.match(/(?<=data-key=")\d+/g), ['0', '1', '2']);

    const { page, assertQuiet } = await site.open(test, '/react/rendered?tags');
    const row = await page.$('#given [data-key]');
    await page.waitForSelector('lazy-content:state(loaded)');
    await hydrate(page, () => document.querySelector('#given [data-key="4"]'));
    assert.ok(await row.evaluate((node) => node.isConnected));
    await useTags(page);
    assertQuiet();
  });
}
