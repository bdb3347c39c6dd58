import { systemClock } from '../../core/timing/clock.js';

const MOST_RESETS = 10;
/** A reset that comes this long after the last begins a new streak. */
const QUIET_MS = 10_000;

/**
 * Counts the resets that make one element load again. An app may reset at every 401, and loading
 * again may bring the next one.
 */
export class ResetStreak {
  #count = 0;
  #lastAt = -Infinity;

  /** Counts a reset, and says whether the element may still load again by itself. */
  add(): boolean {
    const now = systemClock.now();
    this.#count = now - this.#lastAt < QUIET_MS ? this.#count + 1 : 1;
    this.#lastAt = now;
    return this.#count <= MOST_RESETS;
  }
}
