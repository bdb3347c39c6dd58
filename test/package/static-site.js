import { EventEmitter, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { createDemoApi } from '../../stories/server/demo-api.js';

/** Where the site keeps its copy of `dist/`: in a folder, as sites do. */
export const ASSETS = '/static/sluice';

/**
 * Serves `html` at `/shop/`, `nextPage` below it, the demo API, and the `installed` package's `dist/`.
 * `intercept` sees each file's name first. It may hold the answer back, or give a status to fail with.
 */
export async function startStaticSite(
  test,
  installed,
  { html, nextPage, headers, intercept } = {},
) {
  const api = createDemoApi();
  const events = new EventEmitter();
  /** The names of the package's files, and the other requests, in the order of their arrival. */
  const [files, requests] = [[], []];

  async function sendFile(path, res) {
    files.push(basename(path));
    events.emit('request');
    const status = await intercept?.(basename(path));
    res.writeHead(status ?? 200, {
      'content-type': path.endsWith('.css') ? 'text/css' : 'text/javascript',
      'access-control-allow-origin': '*',
    });
    res.end(status ? '' : await readFile(join(installed, 'dist', path)));
  }

  const server = createServer((req, res) => {
    if (req.url.startsWith(ASSETS)) return sendFile(req.url.slice(ASSETS.length), res);
    if (req.url.startsWith('/shop/')) {
      res.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers });
      return res.end(`<!doctype html>${req.url === '/shop/' ? html : nextPage}`);
    }
    requests.push(req);
    events.emit('request');
    api({ req, res }, () => res.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());

  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    url: `${origin}/shop/`,
    files,
    requests,
    /** Resolves once the requests so far satisfy `condition`. */
    async until(condition) {
      while (!condition()) await once(events, 'request');
    },
  };
}

/** An `intercept` that holds back the files whose names match, until its `release` is called. */
export function holdFiles(pattern) {
  let release;
  const released = new Promise((resolve) => (release = () => resolve()));
  return { intercept: (name) => (pattern.test(name) ? released : undefined), release };
}
