export interface Backoff {
  /** The floor of the first wait, in milliseconds. Default: 200. */
  minDelay?: number;
  /** No wait is longer, in milliseconds. Default: 30,000. */
  maxDelay?: number;
  /** How much the floor grows with each retry. Default: 2. */
  factor?: number;
}

/**
 * The wait before a retry, counted from 1: between an exponential floor and twice that, so that
 * clients that failed together come back apart and none comes back at once.
 */
export function backoff(
  retry: number,
  random: () => number,
  { minDelay = 200, maxDelay = 30_000, factor = 2 }: Backoff = {},
): number {
  // Stopping the floor at half the cap keeps the jitter when the cap is reached.
  const floor =
    minDelay && Math.min(minDelay * factor ** (retry - 1), Math.max(minDelay, maxDelay / 2));
  return Math.min(floor * (1 + random()), maxDelay);
}
