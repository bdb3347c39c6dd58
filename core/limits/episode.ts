import type { Episode, Send } from './types.js';

/**
 * Refusals that last longer than this many send intervals come from a window, not a token bucket.
 */
const WINDOW_SEND_INTERVALS = 3;

/** A server that has refused for less than this may only be waiting for its next token. */
const MIN_WINDOW_EPISODE_MS = 180;

/** Requests that are further apart than this, on average, do not count as a burst. */
const LIGHT_TRAFFIC_GAP_MS = 300;

/** A shorter run cannot be told from a token bucket's burst. */
const MIN_RUN = 4;

/** A refusal comes back within this many times its usual round trip, plus some noise. */
const REFUSAL_TRIPS = 1.2;
const NOISE_MS = 5;

/** A request that has been out for this long was not refused. */
export function refusalTime(roundTrip: number): number {
  return REFUSAL_TRIPS * roundTrip + NOISE_MS;
}

/** The milliseconds between the first and the last of these sends. */
export function spanOf(sends: readonly Send[]): number {
  return sends[0] ? sends.at(-1)!.sentAt - sends[0].sentAt : 0;
}

/**
 * Whether the server accepted a run of requests and then none for a while, as a full window does.
 */
export function looksLikeWindow({
  run,
  last,
  refusedUntil,
  since,
  pause,
  stated,
}: Episode): boolean {
  if (run.length < MIN_RUN) return false;
  // Failures that name no limit and follow only light traffic are far more likely an outage.
  if (!stated && spanOf(run) > LIGHT_TRAFFIC_GAP_MS * run.length) return false;
  // After a first `Retry-After` nothing was sent, so the server may have been refusing throughout.
  if (pause && since === undefined) return true;
  const refusedFor = refusedUntil - last.sentAt;
  return (
    refusedFor > MIN_WINDOW_EPISODE_MS &&
    refusedFor * run.length > WINDOW_SEND_INTERVALS * spanOf(run)
  );
}
