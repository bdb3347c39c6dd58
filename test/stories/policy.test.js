import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, newPage } = useSite();

async function openStory(test) {
  const page = await newPage(test);
  await page.goto(`${url}/stories/traffic-policy.html`);
  await page.select('[name=rate]', '50/s');
  await page.select('[name=concurrency]', '6');
  return page;
}

describe('the policy story', () => {
  it('shows the policy that is in force after Back', async (test) => {
    const page = await openStory(test);
    // This keeps the page out of the back/forward cache, which would restore everything.
    await page.evaluate(() => addEventListener('unload', () => {}));
    await page.goto(`${url}/stories/icon.svg`);
    await page.goBack();
    const [shown, inForce] = await page.$eval('form', async (form) => {
      await new Promise(requestAnimationFrame);
      const policy = document.querySelector('traffic-policy');
      const names = ['rate', 'concurrency'];
      return [
        names.map((name) => form[name].value),
        names.map((name) => policy.getAttribute(name)),
      ];
    });
    assert.deepEqual(shown, inForce);
  });

  it('sends nothing the second time if a ttl was chosen first, as its text says', async (test) => {
    const page = await openStory(test);
    assert.match(await page.$eval('header p', (text) => text.innerText), /a ttl before you ask/);
    await page.select('[name=ttl]', '5m');
    let requests = 0;
    page.on('request', (request) => request.url().includes('/api/') && requests++);
    for (let round = 0; round < 2; round++) {
      await page.click('button');
      await page.waitForFunction(() => document.querySelector('output').value.startsWith('All'));
      assert.equal(requests, 100);
    }
  });
});
