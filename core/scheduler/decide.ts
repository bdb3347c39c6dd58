import type { FailureCause } from '../limits/types.js';
import { longestWait, type Answer } from './answer.js';

/**
 * How often a call may be requeued, using no retry, when its route is at fault. Probes do not
 * count.
 */
const MAX_REQUEUES = 20;
const MAX_UNCLEAR_REQUEUES = 10;

/** The backoffs of this many repeats add up to about a minute. */
const STILL_RUNNING_RETRIES = 8;

/** Everything that the decision depends on, besides the answer. */
export interface CallState {
  /** The policy's or the caller's settings. */
  retries: number;
  maxWait: number;
  /** The request may be sent again even though the server may have acted on it. */
  repeatable: boolean;
  /**
   * It must not be sent again at all: its body is a stream, later writes have passed it, or its
   * work says so.
   */
  once: boolean;
  /** It has the caller's own `Idempotency-Key`. */
  keyed: boolean;
  /** It is a write, and an earlier attempt may have been applied. */
  mayBeApplied: boolean;
  cause: FailureCause | undefined;
  /** It was answered 401, and there are new credentials now. */
  renewed: boolean;
  /** How many retries it has used, and how often it has been requeued without using one. */
  failures: number;
  requeues: number;
}

/**
 * - `deliver`: the caller gets this answer.
 * - `deliver-earlier`: the caller gets the failure of the attempt that may have been applied.
 * - `requeue`: back to its place in line, with its retries intact.
 * - `requeue-later`: the same after a short wait, in which another call shows who was at fault.
 * - `retry`: back in line after a backoff, using one retry.
 */
export type Decision = 'deliver' | 'deliver-earlier' | 'requeue' | 'requeue-later' | 'retry';

/** The one place that decides whether a request is sent again. */
export function decide(answer: Answer, call: CallState): Decision {
  const { status, kind } = answer;
  const { retries, failures } = call;
  // The repeat of a DELETE finds nothing, and that of a conditional PUT finds its own change.
  if (call.mayBeApplied && (status === 404 || status === 412)) return 'deliver-earlier';
  if (call.once || !retries) return 'deliver';
  if (call.renewed && (call.repeatable || !answer.multipleRequests)) return 'requeue';
  if (status === 409 && call.keyed && call.repeatable) {
    // The server is still working on an earlier request with this key.
    const allowed = call.mayBeApplied ? Math.max(retries, STILL_RUNNING_RETRIES) : retries;
    return failures < allowed ? 'retry' : 'deliver';
  }
  if (kind === 'final' || !(call.repeatable || answer.unprocessed)) return 'deliver';
  if (answer.pause > longestWait(call.maxWait)) return 'deliver';
  if (call.cause === 'route' && call.requeues < MAX_REQUEUES) return 'requeue';
  if (call.cause === 'unclear' && call.requeues < MAX_UNCLEAR_REQUEUES) return 'requeue-later';
  return failures < retries ? 'retry' : 'deliver';
}
