import { rmSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createBuilder } from 'vite';
import manifest from '../../../package.json' with { type: 'json' };
import { bundle } from '../../support/bundle.js';
import { ROOT } from '../../support/pack.js';

const PEER_SCRIPTS = {
  '/htmx.js': 'htmx.org/dist/htmx.min.js',
  '/infinite-scroll.js': 'infinite-scroll/dist/infinite-scroll.pkgd.min.js',
  '/lazysizes.js': 'lazysizes/lazysizes.min.js',
  '/vanilla-lazyload.js': 'vanilla-lazyload/dist/lazyload.min.js',
};

/**
 * Builds the package for this run alone. In what the returned `bundle` makes, `sluice-elements`
 * is that build, and the peers come from this folder's node_modules. `files` has the scripts and
 * stylesheets that a page loads without a bundler, by URL: ours under `/sluice/`, and the peers'.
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
  await builder.buildApp();

  const alias = Object.entries(manifest.exports).map(([entry, file]) => ({
    find: new RegExp(`^${manifest.name}${entry.slice(1)}$`),
    replacement: join(folder, file),
  }));
  return {
    bundle: (source, options) => bundle(source, { root: folder, alias, ...options }),
    files: await readBrowserFiles(join(folder, 'dist')),
  };
}

async function readBrowserFiles(dist) {
  const chunks = (await readdir(join(dist, 'auto'))).filter((name) => name.endsWith('.js'));
  const ours = ['auto.js', 'sluice.js', 'sluice.css', ...chunks.map((name) => `auto/${name}`)];
  const files = {};
  for (const name of ours) files[`/sluice/${name}`] = await readFile(join(dist, name), 'utf8');
  for (const [url, path] of Object.entries(PEER_SCRIPTS))
    files[url] = await readFile(new URL(`../node_modules/${path}`, import.meta.url), 'utf8');
  return files;
}
