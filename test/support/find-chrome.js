import { homedir } from 'node:os';
import { join } from 'node:path';
import { Browser, Cache } from '@puppeteer/browsers';
import which from 'which';

/** Where a downloaded Chrome is kept: Puppeteer's cache, which outlives `npm ci`. */
export const DOWNLOADS = join(homedir(), '.cache', 'puppeteer');

export const HOW_TO_INSTALL =
  'Install Chrome (https://www.google.com/chrome/) or Chromium, or set CHROME_PATH to its program.';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'];

function usualPlaces() {
  const within = (folders, programs) =>
    folders.flatMap((folder) => (folder ? programs.map((program) => join(folder, program)) : []));
  switch (process.platform) {
    case 'darwin':
      return within(
        ['/Applications', join(homedir(), 'Applications')],
        ['Google Chrome', 'Chromium'].map((name) => `${name}.app/Contents/MacOS/${name}`),
      );
    case 'win32':
      return within(
        ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) => process.env[name]),
        ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'],
      );
    default:
      return [...within(['/usr/bin', '/snap/bin'], COMMANDS), '/opt/google/chrome/chrome'];
  }
}

function downloaded() {
  return new Cache(DOWNLOADS)
    .getInstalledBrowsers()
    .filter(({ browser }) => browser === Browser.CHROME)
    .map(({ executablePath }) => executablePath);
}

const locate = (program) => which.sync(program, { nothrow: true }) ?? undefined;

/** The path of Chrome or Chromium, or `undefined` where there is none. */
export function findChrome() {
  const { CHROME_PATH } = process.env;
  if (!CHROME_PATH)
    return [...COMMANDS, ...usualPlaces(), ...downloaded()].map(locate).find(Boolean);
  const chosen = locate(CHROME_PATH);
  if (!chosen) throw new Error(`CHROME_PATH is "${CHROME_PATH}", which is not a program.`);
  return chosen;
}
