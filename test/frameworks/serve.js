import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createDemoApi } from '../../stories/server/demo-api.js';
import { listen } from '../../stories/server/listen.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Serves built apps beside the demo API. `/react/rendered` is that app as its server renders it. */
export function serve(dist) {
  async function read({ pathname, search }) {
    const [, app] = /^\/(\w+)\/rendered$/.exec(pathname) ?? [];
    if (!app) return readFile(join(dist, pathname.replace(/\/$/, '/index.html')));
    const { render } = await import(pathToFileURL(join(dist, 'server', app, 'server.js')));
    const markup = await render(search);
    const shell = await readFile(join(dist, app, 'index.html'), 'utf8');
    return shell.replace('<div id="root">', (start) => start + markup);
  }

  async function sendFile({ req, res }) {
    const url = new URL(req.url, 'http://localhost');
    try {
      const body = await read(url);
      res.writeHead(200, { 'content-type': TYPES[extname(url.pathname) || '.html'] }).end(body);
    } catch (error) {
      res.writeHead(error.code === 'ENOENT' ? 404 : 500).end(error.stack);
    }
  }

  const api = createDemoApi();
  return listen({ api: (context) => api(context, () => sendFile(context)) });
}
