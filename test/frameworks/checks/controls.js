import assert from 'node:assert/strict';

/** Waits until the app's own state, which it prints, has these members. */
async function expectState(page, expected) {
  await page.waitForFunction(
    (expected) => {
      const state = JSON.parse(document.querySelector('pre').textContent);
      return Object.keys(expected).every((name) => String(state[name]) === String(expected[name]));
    },
    {},
    expected,
  );
}

const flush = (page) =>
  page.$$eval('debounced-input', (inputs) => inputs.forEach((input) => input.flush()));

/** A framework's two-way binding and click handler, inside the tags. They wait an hour unless flushed. */
export async function useControls(page) {
  await page.locator('#wrapped').click();
  await page.keyboard.type('a');
  await expectState(page, { wrapped: 'a', reports: [] });
  await flush(page);
  await expectState(page, { reports: ['a'] });

  await page.type('#bare >>> input', 'bd');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('c');
  await expectState(page, { bare: 'bcd' });
  await page.keyboard.press('Enter');
  await expectState(page, { reports: ['a', 'bcd'] });

  await page.click('#order', { count: 3 });
  await page.click('#fill');
  await page.waitForFunction(() =>
    ['wrapped', 'bare'].every((id) => document.getElementById(id).value === 'set'),
  );
  assert.deepEqual(JSON.parse(await page.$eval('pre', (pre) => pre.textContent)), {
    wrapped: 'set',
    bare: 'set',
    reports: ['a', 'bcd'],
    clicks: 1,
  });
}
