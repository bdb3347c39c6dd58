import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><path d="M0 0h400v300H0z" fill="teal"/></svg>';

/** The three ways to write one image, and the plain one first. */
export const FORMS = {
  native: (src, size) => `<img src="${src}" ${size} loading="lazy" alt="A lake">`,
  wrapped: (src, size) => `<lazy-img>${FORMS.native(src, size)}</lazy-img>`,
  'src attribute': (src, size) => `<lazy-img src="${src}" ${size} alt="A lake"></lazy-img>`,
};

async function serve(test, handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Serves `html`, and the installed packages under /node_modules. Gives its URL. */
export function servePage(test, html = '') {
  return serve(test, async ({ url }, response) => {
    const isFile = url.startsWith('/node_modules/');
    const type = !isFile ? 'html' : url.endsWith('.css') ? 'css' : 'javascript';
    response.setHeader('content-type', `text/${type}`);
    const file = new URL(`../../..${url}`, import.meta.url);
    response.end(isFile ? await readFile(file) : `<!doctype html>${html}`);
  });
}

/**
 * An HTTP/1.1 server on an origin of its own, which like most CDNs shows a page neither statuses nor
 * timings. `answer` gives the status for a request, at once or later.
 */
export async function serveImages(test, answer = () => 200) {
  const requests = [];
  const origin = await serve(test, async ({ url }, response) => {
    requests.push(url);
    const status = await answer(url);
    if (url.endsWith('.json')) {
      response.writeHead(status, { 'access-control-allow-origin': '*' }).end('{}');
    } else {
      response.writeHead(status, { 'content-type': 'image/svg+xml' });
      response.end(status === 200 ? PICTURE : '');
    }
  });
  const markup = (form, count, size = 'width="24" height="18"') =>
    Array.from({ length: count }, (_, at) => FORMS[form](`${origin}/${at}`, size)).join('');
  return { origin, requests, markup };
}
