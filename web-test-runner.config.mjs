import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { chromeOptions } from './test/support/chrome.js';
import { freePort } from './test/support/free-port.js';

export default {
  files: ['test/core/**/*.test.js', 'test/components/**/*.test.js'],
  // The runner takes "localhost" and "127.0.0.1" to mean every interface; this spelling it binds.
  hostname: '127.1',
  port: await freePort(),
  // Background tabs get no frames and no IntersectionObserver callbacks.
  concurrency: 1,
  nodeResolve: { exportConditions: ['browser', 'production'] },
  testFramework: { config: { timeout: 20_000 } },
  middleware: [],
  plugins: [
    esbuildPlugin({ ts: true, target: 'es2022' }),
    emulateMediaPlugin(),
    sendKeysPlugin(),
    sendMousePlugin(),
    setViewportPlugin(),
  ],
  browsers: [chromeLauncher({ launchOptions: chromeOptions() })],
};
