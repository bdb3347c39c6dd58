import assert from 'node:assert/strict';
import { it } from 'node:test';
import { textOf, untilText } from '../../observe.js';

const PAGE_SIZE = 12;
const IDS = Array.from({ length: 3 * PAGE_SIZE }, (_, index) => index + 1);

export default function ({ take, open }) {
  const html = take('html');

  /** The server that the recipe asks for, with its markup as the template. */
  function render({ page = 1, q = '' }) {
    const found = IDS.filter((id) => String(id).includes(q));
    const end = page * PAGE_SIZE;
    const link = (rel, page) =>
      `<a rel="${rel}" href="?${new URLSearchParams({ page, ...(q && { q }) })}">${rel}</a>`;
    const links = [
      page > 1 && link('prev', page - 1),
      end < found.length && link('next', +page + 1),
    ];
    const ids = found.slice(end - PAGE_SIZE, end);
    return html
      .replace(/<li .*<\/li>/s, (item) => ids.map((id) => item.replace(/\b1\b/g, id)).join(''))
      .replace(/<a rel="next".*/, links.filter(Boolean).join(''));
  }

  const visit = (test) =>
    open(test, {
      routes: (app) => app.get('/', ({ query }, response) => response.send(render(query))),
    });
  const namesIn = (page) => page.$$eval('.product a', (links) => links.map((link) => link.text));

  it('pages by links, searches and shows pictures without JavaScript', async (test) => {
    const { page, problems } = await visit(test);
    await page.setJavaScriptEnabled(false);
    await page.reload();
    assert.ok(
      await page.$eval('img', (image) => image.decode().then(() => image.checkVisibility())),
    );
    await Promise.all([page.waitForNavigation(), page.click('[rel=next]')]);
    assert.equal(await textOf(page, '.product'), 'Product 13');
    await page.type('input', '35');
    await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    assert.deepEqual(await namesIn(page), ['Product 35']);
    assert.deepEqual(problems, []);
  });

  it('scrolls through every page, and the address follows', async (test) => {
    const { page, problems } = await visit(test);
    await page.waitForSelector('lazy-img:state(loaded)');
    await page.waitForFunction(() => {
      scrollTo(0, document.documentElement.scrollHeight);
      return location.search === '?page=3';
    });
    assert.deepEqual(
      await namesIn(page),
      IDS.map((id) => `Product ${id}`),
    );
    assert.equal(await page.evaluate(() => !!customElements.get('infinite-list')), false);
    assert.deepEqual(problems, []);
  });

  it('searches as the reader types', async (test) => {
    const { page, problems } = await visit(test);
    await page.waitForFunction(() => !document.querySelector(':not(:defined)'));
    await page.type('input', '35');
    await untilText(page, '.product', 'Product 35');
    assert.deepEqual(await namesIn(page), ['Product 35']);
    assert.deepEqual(problems, []);
  });
}
