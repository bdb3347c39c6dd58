// Runs before the tests: makes sure that there is a Chrome or Chromium to run them in.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { Browser, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { DOWNLOADS, findChrome, HOW_TO_INSTALL } from '../test/support/find-chrome.js';

/** The second lets users other than root run it where user namespaces are off. */
const PACKAGES = ['chromium', 'chromium-sandbox'];

// Not Ubuntu: its package is a stub for a snap, which containers cannot run.
const isDebian = () =>
  existsSync('/etc/dpkg/origins/debian') && !existsSync('/etc/dpkg/origins/ubuntu');

function installPackage() {
  console.log("No Chrome or Chromium was found. Installing Debian's chromium package.");
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-qq', '--no-install-recommends', ...PACKAGES], options);
}

async function download() {
  console.log(`No Chrome or Chromium was found. Downloading Chrome to ${DOWNLOADS}.`);
  const buildId = await resolveBuildId(Browser.CHROME, detectBrowserPlatform(), 'stable');
  await install({ browser: Browser.CHROME, buildId, cacheDir: DOWNLOADS });
}

try {
  if (!findChrome()) await (process.getuid?.() === 0 && isDebian() ? installPackage() : download());
} catch (error) {
  console.error(`${error.message}\n${HOW_TO_INSTALL}`);
  process.exitCode = 1;
}
