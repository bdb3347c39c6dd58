import type { Flight } from './types.js';

/** The search for a rate moves by this factor. */
const STEP = 1.02;

/** How deep a bucket that leaks `rate` requests a millisecond must be to take a run. */
export function depth(run: Flight[], rate: number): number {
  let level = 0;
  let deepest = 1;
  let last = -Infinity;
  for (const { sentAt } of run) {
    level = Math.max(0, level - (sentAt - last) * rate) + 1;
    deepest = Math.max(deepest, level);
    last = sentAt;
  }
  return deepest;
}

/** The slowest leak from `least` to `most` that fits a run into the bucket that a burst filled. */
export function leak(run: Flight[], burst: Flight[], least: number, most: number): number {
  let rate = least;
  while (rate < most && depth(run, rate) > depth(burst, rate)) rate *= STEP;
  return Math.min(rate, most);
}
