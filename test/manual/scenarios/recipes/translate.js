import assert from 'node:assert/strict';
import { it } from 'node:test';

export default function ({ take, open }) {
  const [html, js] = [take('html'), take('js')];

  async function readButtons({ page }) {
    await page.waitForFunction(() => document.querySelectorAll(':state(more)').length === 2);
    return page.$$eval('infinite-list >>> [part~=button]', (buttons) =>
      buttons.map(({ innerText }) => innerText),
    );
  }

  it('has Chinese built in, and falls back to English', async (test) => {
    assert.deepEqual(await readButtons(await open(test, { html })), ['加载更多', 'Load more']);
  });

  it('changes the tags that are already on the page', async (test) => {
    const opened = await open(test, { html, js });
    assert.deepEqual(await readButtons(opened), ['加载更多', 'Afficher plus']);
    assert.deepEqual(opened.problems, []);
  });
}
