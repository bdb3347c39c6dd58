import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { BoundedMap } from './bounded-map.js';
import { control } from './control.js';
import { corsHeaders } from './cors.js';
import { HttpError, errorReply } from './reply.js';
import { route } from './routes.js';
import { Scope } from './scope.js';
import { send } from './send.js';

/** `/api`, an optional `/@scope`, and the route. */
const API_PATH = /^(\/api(?:\/@[^/]+)?)(\/.*)$/;

/** Every test and every burst takes a scope of its own, and none gives it back. */
const MAX_SCOPES = 1000;
const MAX_BODY_BYTES = 1_000_000;

/**
 * The demo API, as a middleware for Koa or anything that calls one alike. docs/demo.md lists its
 * routes and switches.
 *
 * @returns {(context: Context, next: () => unknown) => Promise<unknown>}
 */
export function createDemoApi() {
  /** @type {BoundedMap<string, Scope>} */
  const scopes = new BoundedMap(MAX_SCOPES);

  return async (context, next) => {
    const { req: request, res: response } = context;
    const url = URL.parse(request.url, 'http://localhost');
    const [, base, path] = API_PATH.exec(url?.pathname) ?? [];
    if (!path) return next();

    context.respond = false;
    response.setHeaders(corsHeaders(request.headers));
    if (request.method === 'OPTIONS') return response.writeHead(204).end();

    const closed = new AbortController();
    response.once('close', () => closed.abort());
    try {
      /** @type {Call} */
      const call = {
        method: request.method,
        base,
        path,
        url: path + url.search,
        query: url.searchParams,
        headers: request.headers,
        body: await readBody(request),
        scope: scopes.obtain(base, () => new Scope()),
        signal: closed.signal,
      };
      const reply = await control(call);
      await (reply ? send(response, reply) : serve(call, response));
    } catch (error) {
      if (!response.destroyed) await send(response, errorReply(error));
    }
  };
}

/**
 * Answers one call as the switches say. A write is applied before any delay, as on a real server,
 * where it stands even if its answer never arrives.
 *
 * @param {Call} call
 * @param {import('node:http').ServerResponse} response
 */
async function serve(call, response) {
  const { scope, signal } = call;
  const switches = scope.switchesFor(call);
  const entry = scope.ledger.open(call, response);

  if (!scope.admits(switches)) {
    entry.count('refused');
    return send(response, rejection(switches.refusal, 'Over the rate limit', switches));
  }

  const failure = scope.fails(call, switches) ? switches.status : undefined;
  if (failure) entry.count('failed');
  const reply =
    typeof failure === 'number' ? rejection(failure, 'Failed on purpose', switches) : route(call);

  if (switches.latency) await sleep(switches.latency, undefined, { signal });
  if (switches.hold === 'head') await scope.hold(call);
  if (failure !== 'drop') {
    await send(response, reply, {
      maxAge: switches.maxAge,
      chunkBytes: switches.bandwidth && scope.link.chunkBytes(switches.bandwidth),
      async beforeChunk(bytes) {
        if (switches.bandwidth) await scope.link.carry(bytes, switches.bandwidth, signal);
        entry.addBytes(bytes);
      },
      halfway: failure === 'truncate' ? cut : switches.hold === 'body' && (() => scope.hold(call)),
    });
  } else cut();

  function cut() {
    entry.close('cut');
    response.destroy();
  }
}

/**
 * @param {number} status
 * @param {string} message
 * @param {import('./switches.js').Switches} switches
 */
function rejection(status, message, { retryAfter }) {
  const headers = retryAfter === undefined ? {} : { 'Retry-After': retryAfter };
  return errorReply(new HttpError(status, message, headers));
}

/** @param {import('node:http').IncomingMessage} request */
function readBody(request) {
  return text(
    (async function* () {
      let bytes = 0;
      for await (const chunk of request.iterator({ destroyOnReturn: false })) {
        bytes += chunk.length;
        if (bytes > MAX_BODY_BYTES) {
          const message = `A body may have ${MAX_BODY_BYTES} bytes at most`;
          throw new HttpError(413, message, { Connection: 'close' });
        }
        yield chunk;
      }
    })(),
  );
}

/**
 * @typedef {object} Context
 * @property {import('node:http').IncomingMessage} req
 * @property {import('node:http').ServerResponse} res
 * @property {boolean} [respond]
 */

/**
 * @typedef {object} Call One request to the API.
 * @property {string} method
 * @property {string} base `/api` or `/api/@scope`, which starts every URL in an answer.
 * @property {string} path What follows the base, without the query.
 * @property {string} url What follows the base.
 * @property {URLSearchParams} query
 * @property {import('node:http').IncomingHttpHeaders} headers
 * @property {string} body
 * @property {Scope} scope
 * @property {AbortSignal} signal Aborts when the response is over, whether finished or not.
 */
