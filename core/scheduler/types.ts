import type { Priority } from '../queue/priority.js';

export type { Priority };

export type HeaderSource = HeadersInit | (() => HeadersInit | Promise<HeadersInit>);

/** Limits and defaults for the URLs that `match` covers. Durations are milliseconds. */
export interface Policy {
  /** An origin and whole path segments, such as `/api`. Default: every URL. */
  match?: string | URL;
  /** The most requests in flight at once. Default: learned. */
  concurrency?: number;
  /**
   * A ceiling such as `'10/s'` or `'10/s, 300/5m'`, shared by the site's tabs. Default: learned.
   */
  rate?: string;
  /** Further attempts after a failure. Default: 3. */
  retries?: number;
  /**
   * Statuses that mean "not processed", after which even a POST is sent again. Default: `[429]`.
   */
  refusals?: readonly number[];
  /** The limit on one attempt, from sending to the end of the body. Default: none. */
  timeout?: number;
  /** How long requests wait through an outage before they fail. Default: 30,000. */
  outageTimeout?: number;
  /** The longest `Retry-After` or quota reset that requests wait for. Default: 60,000. */
  maxWait?: number;
  /** How long a successful GET is cached in the page. Default: 0. */
  ttl?: number;
  /** How long past its `ttl` an answer is served while a new one is fetched. Default: 0. */
  staleWhileRevalidate?: number;
  /** How long past its `ttl` an answer is served when a new one cannot be had. Default: 0. */
  staleIfError?: number;
  /** Added to each attempt. Without a `match`, only the page's own origin gets them. */
  headers?: HeaderSource;
  /** Gets new credentials after a 401. Requests wait for it, and are then sent once more. */
  renew?: () => unknown;
}

/** What `fetch` and `schedule` both take. */
export interface SendOptions {
  priority?: Priority;
  signal?: AbortSignal | null;
  /** Any value that names this request to `setPriority`. */
  id?: unknown;
  /** Further attempts after a failure; 0 means one send. Default: the policy's. */
  retries?: number;
  /** The limit on one attempt, in milliseconds. Default: the policy's. */
  timeout?: number;
  /**
   * The longest `Retry-After` or quota reset that requests wait for. Default: the policy's. With
   * `Infinity`, the request also waits through an outage of any length.
   */
  maxWait?: number;
  /** Whether the request may be repeated. Default: every method but POST and PATCH may. */
  idempotent?: boolean;
  /**
   * Marks a POST that changes nothing, such as a GraphQL query: it is retried and drops no cache.
   */
  readOnly?: boolean;
  /** Called each time the request leaves the line, with the attempt's number from 1. */
  onSend?: (attempt: number) => void;
}

export interface TrafficInit extends Omit<RequestInit, 'priority'>, SendOptions {
  /** How long a successful GET is cached in the page, in milliseconds. Default: the policy's. */
  ttl?: number;
  /** Whether the policy's `headers` are added, and its `renew` is used. Default: true. */
  policyHeaders?: boolean;
}

export interface ScheduleOptions extends SendOptions {
  /** The HTTP method that the task uses, which decides whether it may be repeated. Default: GET. */
  method?: string;
  /** Uses the origin's media lane, where a failure without a status holds up nothing else. */
  media?: boolean;
}

/** What a scheduled task is given for one attempt. */
export interface TaskContext {
  /** Aborts with the caller's signal, the timeout or `reset()`. */
  signal: AbortSignal;
  /** Fetches in the slot already held, and reports the response. */
  fetch: (input: RequestInfo | URL, init?: RequestInit) => Promise<Response>;
  /** Tells the lane what the server said, for learning and retries. Status 0 is a network error. */
  report: (status: number, headers?: HeadersInit) => void;
}

/**
 * One step in a request's life. Each attempt is `queued`, `sent` and `answered`, with a `backoff`
 * between attempts, and the request ends with `done` once its body is in or it has failed. A call
 * that needs no request of its own is a single `cached`, `shared` or `batched`.
 */
export interface TrafficEvent {
  type: 'queued' | 'sent' | 'answered' | 'backoff' | 'done' | 'cached' | 'shared' | 'batched';
  /** The same for all events of one request. */
  id: number;
  lane: string;
  /** The `pattern` of its route, once it has been in line. */
  route?: string;
  method: string;
  url: string;
  /** By the clock's `now()`, which is `performance.now()` by default. */
  time: number;
  /** On `answered` and `done`: the HTTP status, or 0 where there was no response. */
  status?: number;
  /** On `answered` and `done`. */
  outcome?: 'ok' | 'refused' | 'failed' | 'aborted';
}

export interface Counts {
  /** Attempts that left the line. */
  sent: number;
  /** Attempts that the server turned away as over its limit. */
  refused: number;
  /** Requests that ended with a status below 400. */
  completed: number;
  /** Requests that ended with an error or an error status. */
  failed: number;
  /** Requests that ended because they were aborted, or at a reset. */
  aborted: number;
  /** Calls that needed no request of their own: they were kept, shared or part of a batch. */
  cached: number;
  shared: number;
  batched: number;
  /** Requests in line or backing off. */
  waiting: number;
  running: number;
}

/** One endpoint: a path with its ids folded, reads apart from writes. */
export interface RouteStats {
  /** Such as `/orders/:id/ship`. */
  pattern: string;
  writes: boolean;
  /** Requests in line, and in flight. */
  waiting: number;
  running: number;
  state: 'open' | 'paused' | 'down';
  /** `probing`: it has been refused, and the limit has not been measured yet. */
  limit: 'none' | 'probing' | 'found';
  /** What keeps the route from sending at all just now, if anything does. */
  hold?: {
    /**
     * A `Retry-After`, a stated quota that is spent or nearly so, a window that it has learned, or
     * an outage.
     */
    reason: 'pause' | 'quota' | 'window' | 'outage';
    /** When that ends, in epoch milliseconds, if it is known. */
    until?: number;
  };
  /** The measured requests a second, or `Infinity`. */
  rate: number;
  /** The learned limit on requests in flight, or `Infinity`. */
  concurrency: number;
}

export interface LaneStats extends Counts {
  /** The origin or the policy's `match`, followed by ` (media)` for a media lane. */
  name: string;
  /** The worst state of any of its routes. */
  state: RouteStats['state'];
  /** Requests a second: the lowest that is stated or that a route has learned, or `Infinity`. */
  rate: number;
  /** Likewise for requests in flight. */
  concurrency: number;
  /** The `rate` that a policy states, in requests a second, or `Infinity`. */
  statedRate: number;
  /** How many of its waiting requests wait for a policy's `renew`. */
  renewing: number;
  routes: RouteStats[];
}

/** Totals since the `Traffic` was made, and the lanes in use. */
export interface TrafficStats extends Counts {
  lanes: LaneStats[];
}
