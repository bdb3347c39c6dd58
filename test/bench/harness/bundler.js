import { rmSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createBuilder } from 'vite';
import manifest from '../../../package.json' with { type: 'json' };
import { bundle } from '../../support/bundle.js';
import { ROOT } from '../../support/pack.js';

/**
 * Builds the package for this run alone. In what the returned `bundle` makes, `sluice-elements`
 * is that build, and the peers come from this folder's node_modules.
 */
export async function buildPackage() {
  const folder = resolve(import.meta.dirname, `../dist/${process.pid}`);
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  await mkdir(folder, { recursive: true });
  await copyFile(join(ROOT, 'package.json'), join(folder, 'package.json'));
  const builder = await createBuilder({
    root: ROOT,
    logLevel: 'warn',
    build: { outDir: join(folder, 'dist') },
  });
  await builder.build(builder.environments.client);

  const alias = Object.entries(manifest.exports).map(([entry, file]) => ({
    find: new RegExp(`^${manifest.name}${entry.slice(1)}$`),
    replacement: join(folder, file),
  }));
  return { bundle: (source, options) => bundle(source, { root: folder, alias, ...options }) };
}
