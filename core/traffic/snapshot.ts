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

/** The members of `TrafficInit` that are ours to act on, and are not handed to the platform. */
const OURS = /^(signal|priority|id|retries|timeout|ttl|idempotent|readOnly|onSend|policyHeaders)$/;

/** Throws what `fetch` would reject with for a bad URL, header or option. */
export function snapshot(input: RequestInfo | URL, init: TrafficInit): Snapshot {
  const members = Object.entries(init).filter(([name]) => !OURS.test(name));
  const { signal = (input as Partial<Request>).signal, body } = init;
  // WebKit reads these only when it sends, and would see what the caller does to them meanwhile.
  if (body instanceof URLSearchParams) members.push(['body', new URLSearchParams(body)]);
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body))
    members.push(['body', new Blob([body])]);
  const request = new Request(input, init instanceof Request ? init : Object.fromEntries(members));
  return {
    request,
    target: targetOf(request),
    signal: checkSignal(signal),
    extra: Object.fromEntries(members.filter(([name]) => !(name in request) && name !== 'body')),
    streamed: body instanceof ReadableStream || Symbol.asyncIterator in Object(body),
  };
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
