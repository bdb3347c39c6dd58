import { esbuildPlugin } from '@web/dev-server-esbuild';
import { createDemoApi } from './stories/server/demo-api.js';

export default {
  rootDir: import.meta.dirname,
  // The server takes "localhost" and "127.0.0.1" to mean every interface; this spelling it binds.
  hostname: '127.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  middleware: [createDemoApi()],
  plugins: [esbuildPlugin({ ts: true, target: 'es2022' })],
};
