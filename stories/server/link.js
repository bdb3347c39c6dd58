import { setTimeout as sleep } from 'node:timers/promises';

/** Seconds that one response has the link before the next has its turn. */
const TURN = 0.02;

/** A connection of limited bandwidth, which responses share by taking turns. */
export class Link {
  #freeAt = 0;

  /** @param {number} bandwidth Bytes a second. */
  chunkBytes(bandwidth) {
    return Math.ceil(bandwidth * TURN);
  }

  /**
   * Resolves once these bytes, and all that were in line before them, would have crossed.
   *
   * @param {number} bytes
   * @param {number} bandwidth
   * @param {AbortSignal} signal
   */
  carry(bytes, bandwidth, signal) {
    const now = performance.now();
    this.#freeAt = Math.max(this.#freeAt, now) + (bytes / bandwidth) * 1000;
    return sleep(this.#freeAt - now, undefined, { signal });
  }
}
