import { once } from 'node:events';
import { createServer } from 'node:net';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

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
  browsers: [
    chromeLauncher({
      launchOptions: {
        executablePath: process.env.CHROME_PATH ?? '/usr/bin/chromium',
        args: [
          ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
          '--disable-gpu',
          '--disable-quic',
          '--no-first-run',
          '--disable-background-networking',
          '--disable-component-update',
          '--disable-sync',
        ],
      },
    }),
  ],
};
