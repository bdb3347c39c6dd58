import assert from 'node:assert/strict';
import { it } from 'node:test';
import { run } from '../../support/pack.js';

/** Runs the `*.test.ts` and `*.test.tsx` files under Vitest, in the copy at `root`. */
export function checkUnitTests(root) {
  for (const environment of ['jsdom', 'happy-dom']) {
    it(`the unit tests pass under Vitest in ${environment}`, async () => {
      const options = ['--environment', environment, '--config', 'vitest/patient.config.js'];
      await run(root, 'npx', 'vitest', 'run', ...options);
    });
  }

  it('the testing entry says so when it is not imported first', async () => {
    const code = `
      globalThis.location = new URL('http://localhost/');
      await import('sluice-elements');
      await import('sluice-elements/testing');`;
    await assert.rejects(
      run(root, process.execPath, '--input-type=module', '--eval', code),
      /Error: Import 'sluice-elements\/testing' before the rest of Sluice/,
    );
  });
}
