import { mayBeReplayed, readLimit, type Limit } from '../http/limit-headers.js';
import { retryAfter } from '../http/retry-after.js';
import type { Answer } from './types.js';

/** A longer wait asked for by the server is not sat out. */
export const LONGEST_PAUSE_MS = 60_000;

/** Servers round a reset or a `Retry-After` up to a second. */
export const ROUNDING_MS = 1000;

const RETRIED = [0, 408, 429, 500, 502, 503, 504];

/** What one answer says by itself. */
export interface Reading {
  /** Another attempt might fare better. */
  failed: boolean;
  /** The server has said that it was a limit. */
  certain: boolean;
  limit: Limit | undefined;
  /** The wait that a failure asks for, in milliseconds. */
  retryAfter: number | undefined;
}

/** `date` is the local time in epoch milliseconds. */
export function readAnswer({ status, headers, declined }: Answer, date: number): Reading {
  const error = status >= 400;
  const stated = headers && readLimit(headers, date);
  const limit = stated && (error || !mayBeReplayed(headers, date)) ? stated : undefined;
  const untilRenewed = limit?.remaining === 0 ? limit.reset : undefined;
  const asked = headers && error ? retryAfter(headers, date) : undefined;
  // GitHub refuses with 403.
  const certain =
    declined || status === 429 || (status === 403 && (asked ?? untilRenewed) !== undefined);
  return {
    failed: certain || RETRIED.includes(status),
    certain,
    limit,
    retryAfter: asked ?? (certain ? untilRenewed : undefined),
  };
}
