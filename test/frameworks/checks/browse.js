import assert from 'node:assert/strict';

const rowsOf = (page) =>
  page.$$eval('infinite-list > [data-key]', (rows) =>
    rows.map((row) => ({
      key: row.dataset.key,
      name: row.querySelector('h2').textContent,
      saved: row.querySelector('input').checked,
    })),
  );

/** Waits for a search's rows, with the list's own items in them. */
export async function search(page, word) {
  await page.type('input[type=search]', word);
  await page.waitForFunction(
    (word) => {
      const names = [...document.querySelectorAll('article h2')];
      return (
        names.length > 3 && names.every((name) => name.textContent.toLowerCase().includes(word))
      );
    },
    {},
    word,
  );
}

/** Scrolls down, a screen a frame, until the list matches `selector` or holds `count` items. */
const scrollUntil = (page, { selector = ':not(*)', count = 1e9 }) =>
  page.waitForFunction(
    (selector, count) => {
      const list = document.querySelector('infinite-list');
      list.scrollBy(0, list.clientHeight);
      return list.matches(selector) || list.items.length >= count;
    },
    {},
    selector,
    count,
  );

/** Waits until the row in the middle of the list shows its own item's name and picture. */
const middleRowIsRight = (page) =>
  page.waitForFunction(() => {
    const list = document.querySelector('infinite-list');
    const { x, y, width, height } = list.getBoundingClientRect();
    const row = document.elementFromPoint(x + width / 2, y + height / 2).closest('[data-key]');
    const item = list.entryOf(row)?.item;
    return (
      item &&
      row.querySelector('h2').textContent === item.name &&
      row.querySelector('lazy-img:state(loaded)')?.img.currentSrc.endsWith(item.thumbnail)
    );
  });

/** The scenario that every app passes: type, page, scroll far, keep a row's state, fail and retry. */
export async function browse(test, site, app) {
  const { page, assertQuiet } = await site.open(test, `/${app}/`);
  await middleRowIsRight(page);
  await search(page, 'lamp');
  await middleRowIsRight(page);

  const [, { key }] = await rowsOf(page);
  const savedKeys = async () =>
    (await rowsOf(page)).filter((row) => row.saved).map((row) => row.key);
  await page.click(`[data-key="${key}"] input`);
  await scrollUntil(page, { count: 200 });
  await middleRowIsRight(page);
  assert.ok((await rowsOf(page)).length < 40, 'only the rows near the viewport are rendered');
  assert.deepEqual(await savedKeys(), [key]);

  await site.setSwitches({ fail: 'always', status: 500, only: 'limit=' });
  await scrollUntil(page, { selector: ':state(error)' });
  const count = await page.$eval('infinite-list', (list) => list.items.length);
  await site.setSwitches({});
  await page.locator('infinite-list >>> button').click();
  await scrollUntil(page, { count: count + 20 });
  const ids = await page.$eval('infinite-list', (list) => list.items.map(({ id }) => id));
  const { items } = await (
    await fetch(`${site.url}/api/products?q=lamp&limit=${ids.length}`)
  ).json();
  assert.deepEqual(
    ids,
    items.map(({ id }) => id),
  );

  // A row that has the focus is kept wherever the list is; this one is kept by its key alone.
  await page.$eval('infinite-list', (list) => list.scrollToIndex(0));
  await page.locator(`[data-key="${items[2].id}"] input`).click();
  await page.focus('input[type=search]');
  await page.$eval('infinite-list', (list) =>
    list.addItems([{ ...list.items[9], id: -1 }], { at: 1 }),
  );
  await page.waitForSelector('[data-key="-1"]');
  // The list keeps a template's row for its tick. A framework's row went when it was scrolled away.
  const earlier = app === 'html' ? [key] : [];
  assert.deepEqual(await savedKeys(), [...earlier, String(items[2].id)]);
  assertQuiet();
}
