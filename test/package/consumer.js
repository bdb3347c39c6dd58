import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import elements from '../../custom-elements.json' with { type: 'json' };
import { tagsOf } from '../../scripts/generate/tags-of.js';
import { packTarball, run } from '../support/pack.js';

export const TAGS = tagsOf(elements).map(({ tagName }) => tagName);

/**
 * Makes a project outside the checkout that has installed the package, and removes it after the
 * file's tests. `source` makes what `npm install` is given, and `packages` are installed beside it.
 */
export async function createConsumer({ source = packTarball, packages = [] } = {}) {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'sluice-')));
  after(() => rm(scratch, { recursive: true }));
  const root = join(scratch, 'app');
  await mkdir(root);
  await writeFile(join(root, 'package.json'), '{ "private": true, "type": "module" }');
  const specifier = await source(scratch);
  await run(root, 'npm', 'install', '--prefer-offline', specifier, ...packages);
  return {
    root,
    specifier,
    installed: join(root, 'node_modules/sluice-elements'),
    /** Runs a module in Node, and resolves with what it printed. */
    node: (code) => run(root, process.execPath, '--input-type=module', '--eval', code),
  };
}
