import assert from 'node:assert/strict';

/** Checks that a page with a search field and a list of products loads lazily, pages and searches. */
export async function browseShop(page, url, field) {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const pictures = () => requests.filter((url) => url.includes('/image'));
  const showsPictures = () =>
    page.waitForFunction(() => {
      const inView = [...document.querySelectorAll('lazy-img')].filter((image) => {
        const { top, bottom } = image.getBoundingClientRect();
        return top < innerHeight && bottom > 0;
      });
      return inView.length && inView.every((image) => image.matches(':state(loaded)'));
    });

  await page.goto(url);
  await showsPictures();
  const firstItems = await page.$eval('infinite-list', (list) => list.items.length);
  const last = `/products/${firstItems}/image`;
  assert.ok(!pictures().some((url) => url.endsWith(last)), 'a far picture was loaded');

  await page.waitForFunction(
    (count) => {
      scrollBy(0, innerHeight / 2);
      return document.querySelector('infinite-list').entries[0].index > count;
    },
    {},
    firstItems,
  );
  await showsPictures();

  await page.type(field, 'jade teapot');
  await page.waitForFunction(() => {
    const rows = [...document.querySelectorAll('infinite-list article')];
    return rows.length && rows.every((row) => row.textContent.includes('Jade Teapot'));
  });
  await showsPictures();
}
