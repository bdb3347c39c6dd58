import { afterBody, discard, relay, watchBody } from '../http/body.js';
import type { Attempt, Download } from '../scheduler/attempt.js';
import type { Clock } from '../timing/clock.js';
import { withPolicyHeaders } from './policy-headers.js';
import type { Snapshot } from './snapshot.js';
import type { Fetch } from './transport.js';

/** A body this small comes with its headers, and following it would cost more than the request. */
const SMALL_BODY_BYTES = 14_000;

export interface Sending {
  fetch: Fetch;
  clock: Clock;
  /** Default: the attempt's. */
  headers?: Headers;
  signal?: AbortSignal;
}

/** Sends a request with the policy's headers, and reports the response to the attempt. */
export async function send(attempt: Attempt, call: Snapshot, sending: Sending): Promise<Response> {
  const { priority, keepalive } = attempt.options;
  const { fetch, clock, headers = attempt.options.headers, signal = attempt.signal } = sending;
  const request = call.request();
  const init: RequestInit = {
    ...call.extra,
    // A redirect that `fetch` rejects would look like a network error, and be retried.
    ...(request.redirect === 'error' && { redirect: 'manual' }),
    ...(headers && withPolicyHeaders(request, headers)),
    ...(keepalive && { keepalive }),
    // Any `init` at all resets these two.
    referrer: request.referrer,
    referrerPolicy: request.referrerPolicy,
    priority: priority > 0 ? 'high' : priority < 0 ? 'low' : undefined,
    signal,
  };
  attempt.report();
  const received = await fetch(request, init);
  // Node's fetch cannot abort a body that has been cloned: it leaves a rejection unhandled.
  const response = globalThis.location ? received : relay(received);
  attempt.multipleRequests ||= response.redirected;
  // An opaque response hides its status, and is no failure.
  attempt.report(response.status || 200, response.headers);
  attempt.download = downloadOf(response, clock);
  if (init.redirect && isRedirect(response)) {
    discard(response);
    const cause =
      request.redirect === 'error'
        ? 'redirect is "error"'
        : "a policy's headers do not follow redirects";
    throw new TypeError(`${request.url} redirects, and ${cause}`);
  }
  return response;
}

function downloadOf(response: Response, clock: Clock): Download {
  return {
    response,
    async follow(onEnd) {
      if (onEnd) afterBody(response, clock, onEnd);
      else if (Number(response.headers.get('content-length') ?? NaN) <= SMALL_BODY_BYTES)
        return true;
      return (await watchBody(response, clock)) !== 'broken';
    },
    discard: () => discard(response),
  };
}

function isRedirect({ type, status, headers }: Response): boolean {
  return type === 'opaqueredirect' || (status >= 300 && status < 400 && headers.has('location'));
}
