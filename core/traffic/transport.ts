export type Fetch = (request: Request, init: RequestInit) => Promise<Response>;

/** Taken before `traffic.fetch` can have been assigned over it. */
const platformFetch = globalThis.fetch;

const outgoing = new WeakSet<object>();
let sending = false;

/** Sends through today's global `fetch`, so that tracing and mocks installed later see it. */
export function transport(request: Request, init: RequestInit): Promise<Response> {
  outgoing.add(request);
  sending = true;
  try {
    return fetch(request, init);
  } finally {
    sending = false;
  }
}

/**
 * Where `traffic.fetch` is the global `fetch`, or is wrapped by it, what we send comes back in.
 * Passes such a call on to the platform, and returns `undefined` for any other.
 */
export function passBack(
  input: RequestInfo | URL,
  init?: RequestInit,
): Promise<Response> | undefined {
  return sending || outgoing.has(input as object) ? platformFetch(input, init) : undefined;
}
