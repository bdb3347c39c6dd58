import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, newPage } = useSite();

async function openStory(test, name, viewport) {
  const page = await newPage(test, { width: 900, height: 700 });
  if (viewport) await page.setViewport({ width: 900, height: 700, ...viewport });
  await page.goto(`${url}/stories/list-${name}.html`);
  await page.waitForSelector('[data-key]');
  return page;
}

/** Waits until the top of a row is within a pixel of `top`. */
const rowAt = (page, key, top) =>
  page.waitForFunction(
    (key, top) =>
      Math.abs(document.querySelector(`[data-key="${key}"]`)?.getBoundingClientRect().top - top) <=
      1,
    {},
    key,
    top,
  );

describe('a list in a real page', () => {
  it('returns to row 500, 13 px in, after a reload and after Back, but not by a link', async (test) => {
    const page = await openStory(test, 'feed');
    await page.$eval('infinite-list', (list) => list.scrollToIndex(499));
    await rowAt(page, 500, 0);
    await page.evaluate(() => scrollBy(0, 13));
    await rowAt(page, 500, -13);

    await page.reload();
    await rowAt(page, 500, -13);

    // A page that listens for this is not kept in the back/forward cache, which would be too easy.
    await page.evaluate(() => addEventListener('unload', () => {}));
    await page.evaluate(() => (window.isOriginal = true));
    await page.goto(`${url}/stories/list-chat.html`);
    await page.goBack();
    await rowAt(page, 500, -13);
    assert.equal(await page.evaluate(() => window.isOriginal), undefined);

    await page.goto(`${url}/stories/list-chat.html`);
    await page.goto(`${url}/stories/list-feed.html`);
    await page.waitForSelector('infinite-list:state(more)');
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  for (const deviceScaleFactor of [0.9, 1.1]) {
    it(`loads page after page by the wheel at ${deviceScaleFactor} pixels a pixel`, async (test) => {
      const page = await openStory(test, 'table', { deviceScaleFactor });
      await page.mouse.move(400, 500);
      while (await page.$eval('infinite-list', (list) => list.items.length < 300))
        await page.mouse.wheel({ deltaY: 2000 });
    });
  }

  it('moves with a real finger 1:1 among a million rows, and writes no position meanwhile', async (test) => {
    const page = await openStory(test, 'million-rows', { hasTouch: true });
    const list = await page.$('infinite-list');
    await list.evaluate((list) => {
      list.scrollToIndex(600_000);
      const state = (list.recorded = { writes: 0, slip: 0, travelled: 0 });
      list.scrollBy = () => state.writes++;
      const mark = () => {
        const row = list.querySelectorAll('[data-key]')[3];
        const { top } = row.getBoundingClientRect();
        return { row, key: row.dataset.key, top, scrollTop: list.scrollTop };
      };
      let last = mark();
      list.addEventListener('scroll', () => {
        const step = last.scrollTop - list.scrollTop;
        const moved = last.row.getBoundingClientRect().top - last.top;
        if (last.row.isConnected && last.row.dataset.key === last.key) {
          state.slip = Math.max(state.slip, Math.abs(moved - step));
          state.travelled += step;
        }
        last = mark();
      });
    });
    const finger = await page.touchscreen.touchStart(400, 260);
    for (let y = 280; y < 680; y += 20) await finger.move(400, y);
    await page.waitForFunction((list) => list.recorded.travelled > 300, {}, list);
    const { writes, slip } = await list.evaluate(({ recorded }) => recorded);
    await finger.end();
    assert.equal(writes, 0);
    assert.ok(slip <= 1, `the rows slipped by ${slip} px`);
  });

  it('jumps among 200,000 orders, keeps a selection, and refreshes after an edit', async (test) => {
    const page = await openStory(test, 'orders');
    const list = await page.waitForSelector('infinite-list:state(more)');
    const pages = [];
    page.on('request', (request) => request.method() === 'GET' && pages.push(request.url()));
    const goTo = (index) => list.evaluate((list, index) => list.scrollToIndex(index), index);
    assert.equal(await goTo(150_050), true);
    assert.deepEqual(pages, [`${url}/api/order-history?offset=150000&limit=100`]);

    const order = await list.evaluate(
      ({ entries }) =>
        entries.find(({ index, item }) => index > 150_050 && item.status === 'paid').item,
    );
    const row = `[data-key="${order.id}"]`;
    await page.click(`${row} input`);
    await page.focus('select');
    await goTo(10);
    await goTo(150_050);
    await page.waitForSelector(`${row} :checked`);
    const { y } = await (await page.$(row)).boundingBox();
    await page.click('button');
    await page.waitForSelector(`${row} .shipped`);
    await rowAt(page, order.id, y);

    await page.reload();
    await rowAt(page, order.id, y);
    await page.select('select', 'total');
    await page.waitForFunction(
      (list) => list.entries[0].index === 0 && !list.groups.length,
      {},
      await page.$('infinite-list'),
    );
    await page.goBack();
    await rowAt(page, order.id, y);
  });

  it('keeps an order that is reached by Tab clear of the sticky headings', async (test) => {
    const page = await openStory(test, 'orders');
    await page.waitForSelector('[data-key] input');
    await page.focus('button');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    const isOnTop = await page.$eval('input:focus', (box) => {
      const { x, y } = box.getBoundingClientRect();
      return document.elementFromPoint(x + 5, y + 5) === box;
    });
    assert.ok(isOnTop);
  });

  it('jumps to a letter of the contacts', async (test) => {
    const page = await openStory(test, 'contacts');
    await page.click('nav button:nth-child(13)');
    const { y } = await (await page.$('.frame')).boundingBox();
    await rowAt(page, 'group:M', y + 1);
  });

  it('keeps the first photo in view when a phone is turned', async (test) => {
    for (const story of ['photo-grid', 'masonry']) {
      const page = await openStory(test, story, { width: 390, height: 844 });
      await page.$eval('infinite-list', (list) => list.scrollToIndex(300));
      await page.evaluate(() => scrollBy(0, 60));
      for (const [width, height] of [
        [844, 390],
        [390, 844],
      ]) {
        await page.waitForSelector('infinite-list > .skeleton', { hidden: true });
        const first = await page.$eval('infinite-list', async (list) => {
          await new Promise((painted) =>
            requestAnimationFrame(() => requestAnimationFrame(painted)),
          );
          const rows = [...list.querySelectorAll('figure')];
          return rows.find((row) => row.getBoundingClientRect().bottom > 0).dataset.key;
        });
        await page.setViewport({ width, height });
        const { top, bottom } = await page.evaluate(async (key) => {
          for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
          return document.querySelector(`[data-key="${key}"]`).getBoundingClientRect().toJSON();
        }, first);
        assert.ok(bottom > 0 && top < height, `${story}: the photo is at ${top} of ${height}`);
      }
    }
  });

  it('returns to a place that version 0.1.0 saved', async (test) => {
    const page = await openStory(test, 'feed');
    await page.$eval('infinite-list', (list) => {
      const hash = (text) =>
        [...text].reduce((sum, one) => Math.imul(sum ^ one.charCodeAt(0), 0x01000193), 0x811c9dc5);
      const { src, pageSize } = list;
      const options = {
        src,
        pageSize,
        itemKey: 'id',
        credentials: 'same-origin',
        anchor: 'start',
        pageOrder: 'newest-first',
      };
      const visit = window.navigation.currentEntry.key + location.href;
      const name = hash([visit, list.id || 0, JSON.stringify([options, true, ''])].join());
      const place = { depth: 99, inset: 13, keyHash: hash('100') };
      sessionStorage.setItem('sluice-list-places', JSON.stringify([[name, place, 0]]));
    });
    await page.reload();
    await rowAt(page, 100, -13);
  });

  it('goes to the last of a million rows on End, at first and after a jump', async (test) => {
    const page = await openStory(test, 'million-rows');
    await page.keyboard.press('End');
    await page.waitForSelector('[data-key="1000000"]');
    await page.click('button');
    await page.waitForSelector('[data-key="765432"]');
    await page.keyboard.press('End');
    await page.waitForSelector('[data-key="1000000"]');
  });

  it('opens a product of the feed as a page', async (test) => {
    const page = await openStory(test, 'feed');
    const link = await page.$('[data-key="2"] a');
    const name = await link.evaluate((link) => link.textContent);
    const [response] = await Promise.all([page.waitForNavigation(), link.click()]);
    assert.match(response.headers()['content-type'], /html/);
    await page.waitForSelector(`h2::-p-text(${name})`);
  });

  it('keeps the table’s order over a reload', async (test) => {
    const page = await openStory(test, 'table');
    const [request] = await Promise.all([
      page.waitForRequest((request) => request.url().includes('sort=price-desc')),
      page.select('select', 'price-desc'),
    ]);
    await page.reload();
    await page.waitForSelector('[data-key]');
    const { items } = await (await fetch(request.url())).json();
    assert.equal(await page.$eval('[data-key]', (row) => row.dataset.key), String(items[0].id));
    assert.equal(await page.$eval('select', (select) => select.value), 'price-desc');
  });

  it('sends no blank chat message', async (test) => {
    const page = await openStory(test, 'chat');
    await page.type('input', '   \nHello\n');
    const first = await page.waitForSelector('[data-key="new-1"] span');
    assert.equal(await first.evaluate((text) => text.textContent), 'Hello');
  });

  it('shows the answer to a chat message without being scrolled', async (test) => {
    const page = await openStory(test, 'chat');
    await page.type('input', 'Hello\n');
    const answer = await page.waitForSelector('[data-key="new-2"]');
    const [box, frame] = [await answer.boundingBox(), await (await page.$('.frame')).boundingBox()];
    assert.ok(box.y + box.height < frame.y + frame.height);
  });
});
