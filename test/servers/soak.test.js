import assert from 'node:assert/strict';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { bundle } from '../support/bundle.js';
import { launchChrome } from '../support/chrome.js';
import { range } from '../support/observe.js';
import { seeded } from '../support/seeded.js';
import { startFaultyServer } from './soak/faulty-server.js';

const REQUESTS = Number(process.env.SOAK_REQUESTS ?? 4000);
const SEED = Number(process.env.SOAK_SEED ?? 1);

/** Enough for every tag and path to have been used once, so that what is made once is made. */
const WARM_UP_REQUESTS = 2500;

/** The heap includes compiled code, which goes on growing after the warm-up. */
const HEAP_SLACK_BYTES = 3e6;

/** Chromium's autofill holds on to the latest form control, and so to the element around it. */
const MAX_SURVIVORS = 3;

it(`keeps its promises through ${REQUESTS} requests to faulty servers`, async (test) => {
  const random = seeded(SEED);
  const servers = await Promise.all(range(4).map(() => startFaultyServer(random)));
  test.after(() => servers.forEach((server) => server.close()));
  const origins = servers.map(({ origin }) => origin);
  const browser = await launchChrome({ networkEnabled: false, protocolTimeout: 0 });
  test.after(() => browser.close());

  const page = await browser.newPage();
  const uncaught = [];
  page.on('pageerror', (error) => uncaught.push(error.stack));
  await page.goto(origins[0]);
  const root = fileURLToPath(new URL('soak', import.meta.url));
  const { code } = await bundle("export * from './page.js'", {
    root,
    minify: false,
    format: 'iife',
    name: 'Soak',
  });
  await page.addScriptTag({ content: code });
  const session = await page.createCDPSession();

  async function listenersOn(expression) {
    const { objectId } = (await session.send('Runtime.evaluate', { expression })).result;
    const { listeners } = await session.send('DOMDebugger.getEventListeners', { objectId });
    return listeners.map(({ type }) => type).sort();
  }

  async function run(count, seed) {
    const result = await page.evaluate(
      (...given) => globalThis.Soak.soak(...given),
      origins,
      count,
      seed,
    );
    assert.deepEqual([...result.violations, ...uncaught], []);
    // The wait polls on frames, so it adds no timer of its own.
    const isReleased = () => !Object.values(globalThis.Soak.held()).some(Boolean);
    await page.waitForFunction(isReleased, { polling: 'raf', timeout: 60_000 }).catch(async () => {
      assert.fail(
        `still held: ${await page.evaluate(() => JSON.stringify(globalThis.Soak.held()))}`,
      );
    });
    for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
    return {
      ...result,
      heap: (await page.metrics()).JSHeapUsedSize,
      listeners: await Promise.all(['window', 'document', 'document.body'].map(listenersOn)),
      survivors: await page.evaluate(() => globalThis.Soak.survivors()),
    };
  }

  const start = await run(WARM_UP_REQUESTS, 0);
  const end = await run(REQUESTS, SEED);
  const growth = end.heap - start.heap;
  test.diagnostic(
    `${JSON.stringify({ ...end.outcomes, ...end.exercised })}; the heap grew by ${growth} bytes`,
  );
  test.diagnostic(`elements still in memory: ${end.survivors.join() || 'none'}`);

  const settled = Object.values(end.outcomes).reduce((sum, count) => sum + count);
  assert.equal(settled, REQUESTS);
  assert.ok(end.outcomes.ok > REQUESTS / 2, 'most requests succeed');
  for (const counter of ['cached', 'shared', 'batched', 'refused', 'failed'])
    assert.ok(end.stats[counter], counter);
  for (const [feature, count] of Object.entries(end.exercised)) assert.ok(count, feature);
  // Chromium itself resends on a dropped connection that it had opened earlier, even an unused one.
  const applied = servers.flatMap(({ posts, dropped }) =>
    [...posts].filter(([url]) => !dropped.has(url)),
  );
  assert.deepEqual(new Set(applied.map(([, times]) => times)), new Set([1]));
  assert.deepEqual(end.listeners, start.listeners);
  assert.ok(!end.survivors.includes('infinite-list'), 'a list is still in memory');
  assert.ok(end.survivors.length <= MAX_SURVIVORS, `still in memory: ${end.survivors}`);
  assert.ok(growth < HEAP_SLACK_BYTES, `the heap grew by ${growth} bytes`);
});
