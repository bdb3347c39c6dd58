import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { build, preview } from 'vite';
import { listStories } from '../../stories/server/story-index.js';
import { useSite } from './use-site.js';

const { url, newPage, failRequests } = useSite();
const folder = join(import.meta.dirname, '../../stories');
const stories = await listStories();

/** Failures that a story shows on purpose as it opens. */
const ON_SHOW = { 'traffic-batch': /status of 404/ };

const undefinedTags = (frame) =>
  frame.$$eval(':not(:defined)', (all) => all.map((node) => node.localName));

describe('every story opens with a quiet console, and fits a phone', () => {
  for (const { name, title, description } of stories) {
    it(name, async (test) => {
      assert.ok(title !== name && description, 'it needs a title and a description');
      const page = await newPage(test, { width: 390, expected: ON_SHOW[name] });
      await page.goto(`${url}/stories/${name}.html`, { waitUntil: 'domcontentloaded' });
      assert.deepEqual(await undefinedTags(page), []);
      // A video keeps its connection open.
      await page.waitForNetworkIdle({ idleTime: 200, concurrency: 2 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    });
  }
});

describe('the gallery', () => {
  it('is linked from the demo, lists every page, and shows one beside its source', async (test) => {
    const page = await newPage(test);
    await page.goto(url);
    await Promise.all([page.waitForNavigation(), page.click('header a')]);
    await page.waitForSelector('.groups a');
    const files = await page.$$eval('.groups a', (links) =>
      links.map(({ pathname }) => pathname.split('/').at(-1)),
    );
    const pages = (await readdir(folder)).filter((file) => file.endsWith('.html'));
    assert.deepEqual([...files, 'index.html'].sort(), pages.sort());

    const file = files.at(-1);
    await page.click('.groups a:last-child');
    await page.waitForSelector('.groups a:last-child[aria-current]');
    assert.ok(page.frames()[1].url().endsWith(file));
    const source = await page.$eval('pre code', (code) => code.textContent);
    assert.equal(source, await readFile(join(folder, file), 'utf8'));
  });

  it('returns to a story as it was left on Back, and follows Forward', async (test) => {
    const page = await newPage(test);
    const shows = (story, sort) =>
      page.waitForFunction(
        (story, sort) =>
          location.hash === `#${story}` &&
          document.querySelector('main h2').textContent.includes(story) &&
          frames[0].location.pathname.includes(story) &&
          frames[0].document.querySelector('select')?.value === sort,
        {},
        story,
        sort,
      );
    await page.goto(`${url}/stories/#list-table`);
    const frame = await page.waitForFrame(`${url}/stories/list-table.html`);
    await frame.waitForSelector('[data-key]');
    await frame.select('select', 'rating');
    await page.click('.groups ::-p-text(Reading progress)');
    await shows('scroll-reading', undefined);

    await page.evaluate(() => history.back());
    await shows('list-table', 'rating');
    assert.equal(await page.title(), 'A table with a sticky header · Sluice stories');
    await page.evaluate(() => history.back());
    await shows('list-table', '');
    await page.evaluate(() => history.go(2));
    await shows('scroll-reading', undefined);
  });

  it('names the story in the title', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}/stories/#scroll-reading`);
    await page.waitForSelector('iframe');
    assert.equal(await page.title(), 'Reading progress · Sluice stories');
  });

  it('says so when no story has the name, and still lists the others', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}/stories/#<b>50%`);
    await page.waitForSelector('.groups a');
    assert.equal(await page.$('iframe'), null);
    assert.match(await page.$eval('.notice', (node) => node.textContent), /named “<b>50%”/);
    await page.click('.groups ::-p-text(Reading progress)');
    await page.waitForSelector('iframe[title="Reading progress"]');
  });

  it('offers Retry when its list of stories fails', async (test) => {
    const page = await newPage(test, { expected: /status of 503/ });
    const restore = failRequests(test, /stories\.json/);
    await page.goto(`${url}/stories/#scroll-reading`);
    const retry = await page.waitForSelector('::-p-aria(Retry)');
    restore();
    await retry.click();
    await page.waitForSelector('iframe');
  });

  it('builds as a static site that works in a subfolder, with no API', async (test) => {
    const outDir = await mkdtemp(join(tmpdir(), 'sluice-stories-'));
    test.after(() => rm(outDir, { recursive: true }));
    await build({ root: folder, logLevel: 'error', build: { outDir } });
    const server = await preview({
      configFile: false,
      appType: 'mpa',
      base: '/sub/',
      build: { outDir },
      preview: { host: '127.0.0.1', port: 0 },
    });
    test.after(() => server.close());
    const [base] = server.resolvedUrls.local;

    const page = await newPage(test);
    for (const { name, needsApi } of stories) {
      await page.goto(`${base}#${name}`);
      if (needsApi) {
        await page.waitForFunction(
          (file) => document.querySelector('main:has(.notice) h2')?.textContent.endsWith(file),
          {},
          `${name}.html`,
        );
      } else {
        const frame = await page.waitForFrame(`${base}${name}.html`);
        await frame.waitForFunction(() => document.readyState === 'complete');
        assert.deepEqual(await undefinedTags(frame), []);
      }
    }
  });
});
