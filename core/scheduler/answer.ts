import { readQuotas, type StatedQuota } from '../http/limit-headers.js';
import { retryAfter } from '../http/retry-after.js';
import type { Report } from './attempt.js';

/**
 * A gateway, or the network, could not get an answer. 520 to 524 are Cloudflare's, 529 Anthropic's.
 */
const UNAVAILABLE = [0, 408, 502, 503, 504, 520, 521, 522, 523, 524, 529];

/** nginx refuses with a bare 503, and CORS turns any refusal into a network error. */
const UNSTATED_REFUSALS = [0, 503, 529];

/** A longer `Retry-After` is taken for a mistake, and ignored. */
const LONGEST_PAUSE_MS = 86_400_000;

/** What one attempt's answer says by itself. */
export interface Answer {
  status: number;
  /**
   * - `final`: another attempt would fare no better. Errors such as 404 are final too.
   * - `refused`: the server says that a limit was exceeded.
   * - `unavailable`: a limit that the server does not name, an outage, or chance.
   * - `error`: a 500, from a server that is up.
   */
  kind: 'final' | 'refused' | 'unavailable' | 'error';
  /** A limiter could have answered like this. */
  mayBeLimit: boolean;
  /** The server is known not to have acted on the request. */
  unprocessed: boolean;
  /** It is the last of several responses, so an earlier request may have been acted on. */
  multipleRequests?: boolean;
  /** The wait that the server asked for, in milliseconds, or 0. */
  pause: number;
  quotas: StatedQuota[];
}

/** `refusals` are the policy's, and `date` is the local time in epoch milliseconds. */
export function readAnswer(report: Report, refusals: readonly number[], date: number): Answer {
  const { status, headers, timedOut, multipleRequests } = report;
  const quotas = headers ? readQuotas(headers, date, status) : [];
  const spent = quotas.filter(({ remaining }) => !remaining).map(({ reset }) => reset);
  const asked = headers && status >= 400 ? retryAfter(headers, date) : undefined;
  // GitHub refuses with 403, and means by it what others mean by 429.
  const meant = status === 403 && (asked !== undefined || spent.length) ? 429 : status;
  const listed = refusals.includes(status) || refusals.includes(meant);
  const refused = listed || meant === 429;
  const unavailable = UNAVAILABLE.includes(status);
  const kind = refused
    ? 'refused'
    : unavailable
      ? 'unavailable'
      : status === 500
        ? 'error'
        : 'final';
  const pause = kind === 'final' ? 0 : (asked ?? (refused ? Math.max(0, ...spent) : 0));
  return {
    status,
    kind,
    mayBeLimit: refused || (UNSTATED_REFUSALS.includes(status) && !timedOut),
    unprocessed: listed && !multipleRequests,
    multipleRequests,
    pause: pause > LONGEST_PAUSE_MS ? 0 : pause,
    quotas,
  };
}

/**
 * The longest wait that is sat out under a `maxWait`. Servers round up, so it allows a little more.
 */
export function longestWait(maxWait: number): number {
  return maxWait + Math.min(2000, maxWait / 20);
}
