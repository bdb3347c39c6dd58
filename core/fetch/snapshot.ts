import { checkSignal } from '../options/check.js';
import { resolveTarget, targetOf, type Target } from '../http/url.js';
import type { TrafficInit } from '../scheduler/types.js';

/** The arguments of a `fetch`, fixed at the call so that later changes to them do not count. */
export interface Snapshot {
  target: Target;
  /** In upper case. */
  method: string;
  headers?: Headers;
  cache: RequestCache;
  signal: AbortSignal | undefined;
  /** Members that a `Request` does not show, such as a runtime's `dispatcher`. */
  extra?: Record<string, unknown>;
  /** The body can be read only once. */
  streamed: boolean;
  keepalive?: boolean;
  /** About how large the body is. */
  bytes: number;
  /**
   * Set for a GET that may be shared. It starts with the URL, and is the same for GETs that would
   * get the same answer, their cache mode aside.
   */
  key?: string;
  /** Gives the request for one attempt. */
  request(): Request;
}

/** The members of `TrafficInit` that are dealt with here, though a `Request` may not show them. */
const OURS =
  /^(signal|priority|id|retries|timeout|maxWait|ttl|idempotent|readOnly|onSend|policyHeaders)$/;

/** What is assumed for a form part's headers, and for a body of text that cannot be seen. */
const PART_BYTES = 150;
const TEXT_BYTES = 1000;

/** How a request that is only a URL is described in a key. */
let bareDescription: string | undefined;

/** Throws what `fetch` would reject with for a bad URL, header or option. */
export function snapshot(input: RequestInfo | URL, init: TrafficInit): Snapshot {
  const isBare =
    (typeof input === 'string' || input instanceof URL) &&
    Object.getPrototypeOf(init) === Object.prototype &&
    Object.getOwnPropertyNames(init).every((name) => OURS.test(name));
  return isBare ? snapshotBare(input, init) : snapshotWhole(input, init);
}

/** Most calls give `fetch` only a URL, and reading all its defaults would slow a cache hit by half. */
function snapshotBare(url: string | URL, init: TrafficInit): Snapshot {
  const target = resolveTarget('url', url);
  return {
    target,
    method: 'GET',
    cache: 'default',
    signal: checkSignal(init.signal),
    streamed: false,
    bytes: 0,
    key: `${target.url} ${(bareDescription ??= describe(new Request(url), {}))}`,
    // Thousands of waiting `Request`s would put off garbage collection, and then freeze the page.
    request: () => new Request(target.url),
  };
}

function snapshotWhole(input: RequestInfo | URL, init: TrafficInit): Snapshot {
  const { signal = (input as Partial<Request>).signal, body } = init;
  const replaced = { signal: undefined, priority: undefined, body: copyOf(body) };
  // Spreading alone would lose members that are inherited, as all of a `Request`'s are. The copy is
  // for a polyfill or wrapper of `Request` that spreads its `init`.
  const get = (_: object, name: keyof TrafficInit): unknown =>
    (name in replaced ? (replaced as TrafficInit) : init)[name];
  const request = new Request(input, new Proxy({ ...init, ...replaced }, { get }));

  const { headers, cache } = request;
  const target = targetOf(request);
  const method = request.method.toUpperCase();
  const streamed = body instanceof ReadableStream || Symbol.asyncIterator in Object(body);
  const extra = Object.fromEntries(
    Object.entries(init).filter(
      ([name]) => !(OURS.test(name) || name in replaced || name in request),
    ),
  );
  const comparable = Object.values(extra).every((value) => Object(value) !== value);
  const shareable = method === 'GET' && cache !== 'no-store' && comparable;
  return {
    target,
    method,
    headers,
    cache,
    signal: checkSignal(signal),
    extra,
    streamed,
    keepalive: request.keepalive,
    bytes: streamed ? Infinity : sizeOf(replaced.body, headers),
    key: shareable ? `${target.url} ${describe(request, extra)}` : undefined,
    request: () => (method === 'GET' || streamed ? request : request.clone()),
  };
}

/** WebKit reads these bodies only when it sends, and would see what was done to them meanwhile. */
export function copyOf(body: TrafficInit['body']): TrafficInit['body'] {
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  return body instanceof ArrayBuffer || ArrayBuffer.isView(body) ? new Blob([body]) : body;
}

/** A `Request` does not show its body, so there the type has to do: text is small, and files are not. */
function sizeOf(body: TrafficInit['body'] | FormDataEntryValue, headers: Headers): number {
  if (body instanceof Blob) return body.size;
  if (body instanceof FormData) {
    return [...body.values()].reduce((sum, value) => sum + PART_BYTES + sizeOf(value, headers), 0);
  }
  if (body != null) return new Blob([body as string]).size;
  const type = headers.get('content-type');
  return !type ? 0 : /json|text|urlencoded/i.test(type) ? TEXT_BYTES : Infinity;
}

function describe(request: Request, extra: object): string {
  const { headers, credentials, mode, redirect, referrer, referrerPolicy, integrity } = request;
  const options = [credentials, mode, redirect, referrer, referrerPolicy, integrity, extra];
  return JSON.stringify([...options, ...headers]);
}
