import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { createDemoApi } from './stories/server/demo-api.js';
import { findPort } from './stories/server/listen.js';
import { garbagePlugin } from './test/support/engines/garbage-plugin.js';
import { imePlugin } from './test/support/engines/ime-plugin.js';
import { launcherFor } from './test/support/engines/launcher.js';
import { wheelPlugin } from './test/support/engines/wheel-plugin.js';
import { hideExpected404s } from './test/support/expected-404s.js';
import { heldFormMiddleware } from './test/support/held-form-middleware.js';
import { redirectMiddleware } from './test/support/redirect-middleware.js';
import { browserTally } from './test/support/tally.js';

// Left to themselves, Puppeteer closes its browser on this signal and the runner starts another.
process.once('SIGTERM', () => process.exit(1));

export default {
  files: 'test/{core,components,support}/**/*.test.js',
  // The runner takes "localhost" and "127.0.0.1" to mean every interface; this spelling it binds.
  hostname: '127.1',
  port: await findPort(),
  // Background tabs get no frames and no IntersectionObserver callbacks.
  concurrency: 1,
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // These only end a run that hangs, so they leave room for a busy machine.
  browserStartTimeout: 120_000,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 20_000 } },
  reporters: [defaultReporter(), browserTally],
  middleware: [hideExpected404s, createDemoApi(), redirectMiddleware, heldFormMiddleware()],
  plugins: [
    esbuildPlugin({ ts: true, target: 'es2022' }),
    emulateMediaPlugin(),
    sendKeysPlugin(),
    sendMousePlugin(),
    setViewportPlugin(),
    wheelPlugin(),
    imePlugin(),
    garbagePlugin(),
  ],
  browsers: [launcherFor(process.env.ENGINE || 'chromium')],
};
