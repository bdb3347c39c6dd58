import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { it } from 'node:test';
import { bundle } from '../../support/bundle.js';
import { ROOT } from '../../support/pack.js';

export default function ({ take, open }) {
  const skipping = take('js', 'itExcept');
  const workload = take('js', 'compare');

  it('declares a test that only WebKit skips', async (test) => {
    // The test runner serves this module, which `itExcept` does not use.
    const alias = {
      '@web/test-runner-commands': 'data:text/javascript,export let executeServerCommand',
    };
    const { code } = await bundle(skipping, { root: `${ROOT}/test/components`, alias });
    const { page } = await open(test, {
      js: code,
      globals: () => ({ it: (title) => (document.title = title) }),
    });
    assert.equal(await page.title(), 'cancels the download');
  });

  it('has a workload that measures an export of a real benchmark page', async () => {
    const file = JSON.stringify(new URL('../../bench/workloads/a.bench.js', import.meta.url));
    const source = encodeURIComponent(workload.replace('import.meta.url', file));
    const { default: declare } = await import(`data:text/javascript,${source}`);
    const found = [];
    await declare({
      compare: ({ contenders, run }) => Promise.all(contenders.map(run)),
      async open(url) {
        const page = await readFile(url, 'utf8');
        return { measure: (name) => found.push(new RegExp(`export .*\\b${name}\\b`).test(page)) };
      },
    });
    assert.deepEqual(found, [true, true]);
  });
}
