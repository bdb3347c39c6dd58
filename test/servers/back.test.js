import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { useSite } from '../stories/use-site.js';

const { url, serve, newPage } = useSite();

/** Serves a page with the library, and returns its path. */
function publish(body) {
  const path = `/${randomUUID()}.html`;
  serve(
    path,
    `<!doctype html><link rel="icon" href="data:,">
    <script type="module" src="/components/index.ts"></script>${body}`,
  );
  return path;
}

describe('Back between two searches', () => {
  const SHOP = `
    <debounced-input for="list" sync-url wait="1h"><input name="q"></debounced-input>
    <infinite-list id="list" src="/api/products?page={page}" style="height: 300px; overflow: auto">
      <template><p style="height: 50px; margin: 0" data-text="name"></p></template>
    </infinite-list>`;

  async function search(page, text) {
    await page.$eval('input', (field) => (field.focus(), field.select()));
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }

  /** Waits until the list shows the server's results for `text`, then checks the field and address. */
  async function assertShows(page, text, query) {
    const { items } = await (await fetch(`${url}/api/products?q=${text}`)).json();
    await page.waitForFunction(
      (items) =>
        items.every(({ id }, index) => document.querySelector('#list').items[index]?.id === id) &&
        document.querySelector('#list p')?.textContent === items[0].name,
      {},
      items,
    );
    const shown = await page.$eval('input', ({ value }) => [value, location.search]);
    assert.deepEqual(shown, [text, query]);
  }

  for (const reloads of [false, true]) {
    it(`shows each search again${reloads ? ', after a reload' : ''}`, async (test) => {
      const page = await newPage(test);
      await page.goto(`${url}${publish(SHOP)}?page=5`);
      await assertShows(page, '', '?page=5');
      for (const text of ['lamp', 'desk']) {
        await search(page, text);
        await assertShows(page, text, `?q=${text}`);
      }
      if (reloads) {
        await page.reload();
        await assertShows(page, 'desk', '?q=desk');
      }
      await page.goBack();
      await assertShows(page, 'lamp', '?q=lamp');
      await page.goBack();
      await assertShows(page, '', '?page=5');
      await page.goForward();
      await assertShows(page, 'lamp', '?q=lamp');
    });
  }

  it('returns to the row that the reader had scrolled to', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}${publish(SHOP)}?q=lamp`);
    await assertShows(page, 'lamp', '?q=lamp');
    await page.$eval('#list', (list) => list.scrollToIndex(10));
    const topRow = () => {
      const { left, top } = document.querySelector('#list').getBoundingClientRect();
      return document.elementFromPoint(left + 10, top + 10).textContent;
    };
    const row = await page.evaluate(topRow);
    await search(page, 'desk');
    await assertShows(page, 'desk', '?q=desk');
    await page.goBack();
    await page.waitForFunction(`(${topRow})() === ${JSON.stringify(row)}`);
    assert.equal(await page.$eval('#list', (list) => list.scrollTop), 500);
  });
});

describe('a <throttled-button> form that has posted', () => {
  const form = (action) =>
    `<form method="post" action="${action}"><throttled-button><button>Order</button></throttled-button></form>`;

  it('can be sent again after Back has restored it from the back/forward cache', async (test) => {
    const page = await newPage(test);
    const action = `/${randomUUID()}`;
    let orders = 0;
    serve(action, (context) => (context.body = `<link rel="icon" href="data:,">${++orders}`));
    await page.goto(url + publish(form(action)));
    await page.evaluate(() =>
      addEventListener('pageshow', ({ persisted }) => (window.restored = persisted)),
    );
    await Promise.all([page.waitForNavigation(), page.click('button')]);
    await page.evaluate(() => history.back());
    await page.waitForFunction(() => window.restored);
    await Promise.all([page.waitForNavigation(), page.evaluate('document.forms[0][1].click()')]);
    assert.equal(orders, 2);
  });

  it('ignores the rest of a double click or a held Enter on the page that answers it', async (test) => {
    const page = await newPage(test);
    await page.goto(url + publish(form('/orders')));
    const submissions = await page.$eval('button', (button) => {
      let count = 0;
      button.form.onsubmit = (event) => (count++, event.preventDefault());
      const click = new MouseEvent('click', { detail: 2, bubbles: true, cancelable: true });
      // As on a machine that loads the page within a double click.
      Object.defineProperty(click, 'timeStamp', { value: 200 });
      button.dispatchEvent(click);
      button.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', repeat: true }));
      button.click();
      return count;
    });
    assert.equal(submissions, 0);
  });
});
