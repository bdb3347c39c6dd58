import { esbuildPlugin } from '@web/dev-server-esbuild';
import { createDemoApi } from './stories/server/demo-api.js';
import { storyIndex } from './stories/server/story-index.js';

/** Browsers ask for the first of these by themselves, and people type the second. */
const REDIRECTS = new Map([
  ['/favicon.ico', '/stories/icon.svg'],
  ['/stories', '/stories/'],
]);

function redirects(context, next) {
  return REDIRECTS.has(context.path) ? context.redirect(REDIRECTS.get(context.path)) : next();
}

export default {
  rootDir: import.meta.dirname,
  // The server takes "localhost" and "127.0.0.1" to mean every interface; this spelling it binds.
  hostname: '127.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  middleware: [createDemoApi(), storyIndex, redirects],
  plugins: [esbuildPlugin({ ts: true, target: 'es2022' })],
};
