import assert from 'node:assert/strict';
import { cp, mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { bundle } from '../support/bundle.js';
import { launchChrome } from '../support/chrome.js';
import { gitUrl, packTarball, run } from '../support/pack.js';
import { checkApps, checkIntegration } from './checks/index.js';
import { checkNext } from './checks/next.js';
import { checkUnitTests } from './checks/unit-tests.js';
import { Site } from './site.js';

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'sluice-apps-')));
const browser = await launchChrome();
after(() => Promise.all([browser.close(), rm(scratch, { recursive: true })]));

/** Copies the apps out of the checkout, adds the package from `source`, builds and serves them. */
function install(source, mode) {
  const root = join(scratch, mode);
  const site = new Site(browser);
  before(async () => {
    const filter = (path) => !['node_modules', 'dist'].includes(basename(path));
    await cp(import.meta.dirname, root, { recursive: true, filter });
    const devTools = mode === 'development' ? '--include=dev' : '--omit=dev';
    await run(root, 'npm', 'install', '--prefer-offline', devTools, await source(scratch));
    await run(root, process.execPath, 'build.js', mode);
    await site.start(join(root, 'dist'));
  });
  after(() => site.stop());
  return { root, site };
}

describe('installed from npm pack, and built for development', () => {
  const { root, site } = install(packTarball, 'development');
  it('the apps pass their type checks', () => run(root, 'npm', 'run', 'check'));
  checkApps(site);
  checkIntegration(site);
  checkUnitTests(root);
  checkNext(root, site);

  it('a React component bundles no other tag', async () => {
    const { modules } = await bundle("export { LazyImg } from 'sluice-elements/react'", { root });
    const folders = modules.flatMap((path) => /components\/(\w+-\w+)\//.exec(path)?.[1] ?? []);
    assert.deepEqual(new Set(folders), new Set(['lazy-img']));
  });

  it('the React entry marks itself as client code', async () => {
    const entry = join(root, 'node_modules/sluice-elements/dist/components/react/index.js');
    assert.match(await readFile(entry, 'utf8'), /^["']use client["']/);
  });
});

describe('installed from a git URL, and built for production', () => {
  checkApps(install(gitUrl, 'production').site);
});
