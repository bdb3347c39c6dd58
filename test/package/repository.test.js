import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ROOT, run } from '../support/pack.js';

describe('the repository', () => {
  it('has no stale manifest, typings or API tables', () =>
    run(ROOT, process.execPath, 'scripts/generate.js', '--check'));

  it('ties no lock file to a registry', async () => {
    const locks = (await run(ROOT, 'git', 'ls-files', '*package-lock.json')).split('\n');
    assert.ok(locks.includes('package-lock.json'));
    for (const lock of locks) {
      const { packages } = JSON.parse(await readFile(join(ROOT, lock), 'utf8'));
      const tied = Object.keys(packages).filter((name) => /^https?:/.test(packages[name].resolved));
      assert.deepEqual(tied, [], `${lock} names where these come from.`);
    }
  });
});
