import { once } from 'node:events';
import { extname, join } from 'node:path';
import express from 'express';
import { createDemoApi } from '../../stories/server/demo-api.js';

/** What the demo API serves in place of a file that a snippet names, such as `lake.jpg`. */
const STAND_INS = [
  [/\.(avif|gif|jpe?g|png|svg|webp)$/, '/api/images/1'],
  [/\.(mp4|webm)$/, '/api/video.webm'],
];

/**
 * Serves one test's site on loopback, until the test ends: its own routes, then its files, the
 * package's dist/ in any of the usual folders, and a fresh demo API.
 *
 * @param {import('node:test').TestContext} test
 * @param {object} site
 * @param {string} site.installed The folder of the built package.
 * @param {Record<string, string>} site.files Texts by path.
 * @param {(app: import('express').Express) => void} [site.routes]
 * @returns its `url`, and the `requests` so far, each as `GET /path?query`
 */
export async function serve(test, { installed, files, routes }) {
  const requests = [];
  const api = createDemoApi();
  const app = express();

  app.use((request, response, next) => {
    requests.push(`${request.method} ${request.url}`);
    next();
  });
  routes?.(app);
  for (const [path, text] of Object.entries(files))
    app.get(path, (request, response) => response.type(extname(path) || 'html').send(text));
  for (const folder of ['/', /^.*\/(?:dist|sluice)(?=\/)/])
    app.use(folder, express.static(join(installed, 'dist')));
  app.get(/\.vtt$/, (request, response) => response.type('vtt').send('WEBVTT\n'));
  app.use((req, res, next) => {
    req.url = STAND_INS.find(([pattern]) => pattern.test(req.path))?.[1] ?? req.url;
    return api({ req, res }, next);
  });

  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  test.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
