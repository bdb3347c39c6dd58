import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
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

  it('has no link in its manual to a file that is missing', async () => {
    const manual = (await readdir(join(ROOT, 'docs'))).filter((file) => file.endsWith('.md'));
    const missing = [];
    for (const page of ['README.md', ...manual.map((file) => `docs/${file}`)]) {
      const text = await readFile(join(ROOT, page), 'utf8');
      for (const [, target] of text.matchAll(/\]\(([\w./-]+)[#)]/g))
        if (!existsSync(join(ROOT, dirname(page), target))) missing.push(`${page}: ${target}`);
    }
    assert.deepEqual(missing, []);
  });
});
