import puppeteer from 'puppeteer-core';
import { findChrome, HOW_TO_INSTALL } from './find-chrome.js';

const FLAGS = [
  // Chrome refuses to start its sandbox as root. Everybody else keeps it.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Puppeteer's launch options for this machine's Chrome. `args` are added to the usual flags. */
export function chromeOptions({ args = [], ...options } = {}) {
  const executablePath = findChrome();
  if (!executablePath) throw new Error(`No browser was found. ${HOW_TO_INSTALL}`);
  return { executablePath, args: [...FLAGS, ...args], ...options };
}

/** Starts a headless Chrome or Chromium. The caller closes it. */
export function launchChrome(options) {
  return puppeteer.launch(chromeOptions(options));
}
