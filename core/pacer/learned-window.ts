import { LONGEST_PAUSE_MS } from './read-answer.js';
import type { Flight } from './types.js';

/** Added to a period, since requests do not all travel equally fast. */
const MARGIN_MS = 30;
/** A smaller window cannot be told from a bucket, and is served as well by one. */
const MIN_SIZE = 4;
/** A run that took longer was not a burst, and playing it again would only hold the lane back. */
const MAX_REPLAY_MS = 3000;
/** Requests are not held in silence for longer than a server may ask them to wait. */
const MAX_PERIOD_MS = 1.1 * LONGEST_PAUSE_MS;
/** One more than the window holds is tried after this many windows and this many requests. */
const WINDOWS_PER_TRY = 4;
const REQUESTS_PER_TRY = 80;

/**
 * Finds a window that the server does not state: so many requests, then none for a while. Once the
 * server reopens, the last run is played again. If that ends in a refusal at the same count, the
 * window is confirmed, and each request leaves one period after the one `size` before it.
 */
export class LearnedWindow {
  size = 0;
  /** In milliseconds. */
  period = 0;
  #confirmed = false;
  #likelyPeriod = 0;
  /** How many are to be accepted before the next refusal, and how many of those are still to go. */
  #expected = 0;
  #left = 0;

  /** Whether the window alone sets the pace. */
  get ruling(): boolean {
    return this.#confirmed && this.#left > 0;
  }

  delay(now: number, accepted: Flight[]): number {
    const counterpart = this.#left > 0 && accepted.at(-this.size);
    return counterpart ? counterpart.sentAt + this.period - now : 0;
  }

  sent(repeatable: boolean): void {
    if (repeatable || !this.#confirmed) this.#left--;
  }

  /** The server took `run`, was still closed at `closedAt`, and has taken `sent` since `openAt`. */
  reopened(run: Flight[], closedAt: number, openAt: number, sent: number): void {
    const start = run[0]!.sentAt;
    this.size = this.#expected = run.length;
    this.period = openAt - start;
    // People set windows in whole seconds.
    const whole = Math.floor((this.period + MARGIN_MS) / 1000) * 1000;
    this.#likelyPeriod = (whole > closedAt - start ? whole : this.period) + MARGIN_MS;
    if (this.#confirmed) this.#confirm();
    const burst = run.at(-1)!.sentAt - start < MAX_REPLAY_MS;
    this.#left = burst || this.#confirmed ? this.#expected - sent : 0;
  }

  /** Says whether a refusal after `count` accepted is the one that the window foretold. */
  refused(count: number): boolean {
    const error = count - this.#expected;
    const usable = this.#expected >= MIN_SIZE && this.#likelyPeriod <= MAX_PERIOD_MS;
    if (usable && Math.abs(error) <= 1 + this.size / 20) {
      this.size += error;
      this.#confirm();
    } else this.forget();
    return this.#confirmed;
  }

  forget(): void {
    this.#left = this.#expected = 0;
    this.#confirmed = false;
  }

  #confirm(): void {
    const windows = Math.ceil(WINDOWS_PER_TRY + REQUESTS_PER_TRY / this.size);
    this.#confirmed = true;
    this.period = this.#likelyPeriod;
    this.#left = this.#expected = this.size * windows;
  }
}
