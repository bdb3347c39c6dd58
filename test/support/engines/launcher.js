import { chromeLauncher } from '@web/test-runner-chrome';
import puppeteer from 'puppeteer-core';
import which from 'which';
import { chromeOptions } from '../chrome.js';
import { WebKitLauncher } from './webkit-launcher.js';

/** Puppeteer's own preferences leave these background requests on. */
const QUIET_FIREFOX = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'dom.push.connection.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'extensions.systemAddon.update.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
};

function findFirefox() {
  const path = [process.env.FIREFOX_PATH ?? [], 'firefox', 'firefox-esr']
    .flat()
    .map((program) => which.sync(program, { nothrow: true }))
    .find(Boolean);
  if (!path) throw new Error('Firefox was not found. Install it, or set FIREFOX_PATH.');
  return path;
}

/** A test may end with writes queued on a virtual clock, and the page then asks before it closes. */
async function createPage({ context }) {
  const page = await context.newPage();
  page.on('dialog', (dialog) => dialog.accept());
  return page;
}

const launchers = {
  chromium: () => chromeLauncher({ launchOptions: chromeOptions(), createPage }),
  firefox: () =>
    chromeLauncher({
      puppeteer,
      launchOptions: {
        browser: 'firefox',
        executablePath: findFirefox(),
        extraPrefsFirefox: QUIET_FIREFOX,
      },
    }),
  webkit: () => new WebKitLauncher(),
};

/** The test runner's launcher for an engine, by its name. */
export function launcherFor(engine) {
  const create = launchers[engine.trim().toLowerCase()];
  if (create) return create();
  throw new Error(`ENGINE must be one of ${Object.keys(launchers).join(', ')}, not "${engine}".`);
}
