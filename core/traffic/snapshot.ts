import { checkSignal } from '../check.js';
import { targetOf, type Target } from '../http/url.js';
import type { TrafficInit } from './types.js';

/** The arguments of a `fetch`, fixed at the call so that later changes to them do not count. */
export interface Snapshot {
  request: Request;
  target: Target;
  signal: AbortSignal | undefined;
  /** Members that a `Request` does not show, such as a runtime's `dispatcher`. */
  extra: Record<string, unknown>;
  /** The body can be read only once. */
  streamed: boolean;
}

/** The members of `TrafficInit` that are dealt with here, though a `Request` may not show them. */
const OURS = /^(body|priority|id|retries|timeout|ttl|idempotent|readOnly|onSend|policyHeaders)$/;

/** Throws what `fetch` would reject with for a bad URL, header or option. */
export function snapshot(input: RequestInfo | URL, init: TrafficInit): Snapshot {
  const { signal = (input as Partial<Request>).signal, body } = init;
  const replaced = { signal: undefined, priority: undefined, body: copyOf(body) };
  // Spreading would lose members that are inherited, as all of a `Request`'s are.
  const get = (_: object, name: keyof TrafficInit): unknown =>
    (name in replaced ? (replaced as TrafficInit) : init)[name];
  const request = new Request(input, new Proxy({}, { get }));
  const extra = Object.entries(init).filter(([name]) => !OURS.test(name) && !(name in request));
  return {
    request,
    target: targetOf(request),
    signal: checkSignal(signal),
    extra: Object.fromEntries(extra),
    streamed: body instanceof ReadableStream || Symbol.asyncIterator in Object(body),
  };
}

/** WebKit reads these bodies only when it sends, and would see what was done to them meanwhile. */
function copyOf(body: TrafficInit['body']): TrafficInit['body'] {
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  return body instanceof ArrayBuffer || ArrayBuffer.isView(body) ? new Blob([body]) : body;
}

/**
 * What tells two GETs apart, their cache mode aside. It starts with the URL, and is `undefined`
 * where an option is an object that cannot be compared.
 */
export function identify({ request, target, extra }: Snapshot): string | undefined {
  if (Object.values(extra).some((value) => Object(value) === value)) return undefined;
  const { headers, credentials, mode, redirect, referrer, referrerPolicy, integrity } = request;
  const options = [credentials, mode, redirect, referrer, referrerPolicy, integrity, extra];
  return `${target.url} ${JSON.stringify([...options, ...headers])}`;
}
