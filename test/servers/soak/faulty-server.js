import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>';

const MALFORMED_HEADERS = [
  { 'retry-after': 'soon' },
  { 'retry-after': '-1' },
  { 'retry-after': '1e999' },
  { 'retry-after': 'Mon, 99 Foo 2027 25:61:61 GMT' },
  { ratelimit: '"min";r=;t=NaN, , ;;' },
  { 'ratelimit-policy': '"min";q=0;w=0' },
  { 'x-ratelimit-remaining': 'many', 'x-ratelimit-reset': '__proto__' },
  { link: '<; rel="next', 'cache-control': ',,=', date: 'yesterday' },
];

const drop = (response) => response.destroy();

/** Ways to go wrong after the request has been acted on. */
const FAULTS = [
  drop,
  () => {},
  (response) => response.writeHead(200, { 'content-length': 99 }).write('{"stalls'),
  (response) => response.writeHead(200, { 'content-length': 99 }).end('{"breaks'),
  (response) =>
    response.socket.end('HTTP/1.1 200 OK\r\ncontent-length: 1\r\ncontent-length: 2\r\n\r\n'),
  (response) => response.writeHead(500).end(),
  (response) => response.writeHead(503).end(),
];
const REFUSED_SHARE = 0.01;
const FAULTY_SHARE = 0.03;
const MALFORMED_SHARE = 0.1;

/** A token is good for this many requests to `/private`. */
const TOKEN_USES = 25;

/** A server that drops, stalls, truncates, refuses and garbles. `posts` counts each one applied. */
export async function startFaultyServer(random) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const versions = new Map();
  const posts = new Map();
  const dropped = new Set();
  const token = { serial: 0, uses: 0 };

  function isSignedIn({ headers }) {
    return headers.authorization === `token-${token.serial}` && ++token.uses <= TOKEN_USES;
  }

  async function act(request) {
    const { method, url, headers } = request;
    const body = await text(request);
    if (method === 'POST') posts.set(url, (posts.get(url) ?? 0) + 1);
    // A write that its caller gave up on may still arrive after the next one.
    if (method === 'PUT') versions.set(url, Math.max(versions.get(url) ?? 0, Number(body)));
    if (url === '/renew') {
      token.uses = 0;
      return `token-${++token.serial}`;
    }
    const [, ids] = /^\/people(?:\/|\?ids=)(.*)/.exec(url) ?? [];
    const people = ids?.split(',').map((id) => ({ id, user: headers.authorization }));
    if (people) return url.includes('?') ? people : people[0];
    const page = Number(/page=(\d+)/.exec(url)?.[1]);
    const items = page
      ? Array.from({ length: 20 }, (_, row) => ({ id: (page - 1) * 20 + row }))
      : [];
    return {
      method,
      url,
      user: headers.authorization,
      body,
      version: versions.get(url) ?? 0,
      items,
      total: 100_000,
    };
  }

  const server = createServer(async (request, response) => {
    response.setHeader('connection', 'close').setHeader('access-control-allow-origin', '*');
    response
      .setHeader('access-control-expose-headers', '*')
      .setHeader('cache-control', 'max-age=0');
    if (request.url === '/') return response.setHeader('content-type', 'text/html').end();
    if (request.method === 'OPTIONS') {
      response.setHeader('access-control-allow-headers', 'authorization');
      response.setHeader('access-control-allow-methods', 'PUT');
      return response.setHeader('access-control-max-age', 600).end();
    }
    if (random() < MALFORMED_SHARE)
      response.setHeaders(new Map(Object.entries(pick(MALFORMED_HEADERS))));
    if (random() < REFUSED_SHARE) return response.writeHead(429).end();
    if (request.url.startsWith('/down/')) return response.writeHead(502).end();
    if (request.url.startsWith('/private/') && !isSignedIn(request))
      return response.writeHead(401).end();

    const answer = await act(request).catch(() => undefined);
    if (!answer) return;
    const fault = random() < FAULTY_SHARE && pick(FAULTS);
    if (fault === drop) dropped.add(request.url);
    if (fault) return fault(response);
    if (request.url.endsWith('.svg'))
      return response.setHeader('content-type', 'image/svg+xml').end(PICTURE);
    response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    posts,
    dropped,
    close: () => server.close().closeAllConnections(),
  };
}
