import { LONGEST_PAUSE_MS } from './read-answer.js';
import type { Flight } from './types.js';

/** Added to a period, since requests do not all travel equally fast. */
const MARGIN_MS = 30;
/** The moments at which a window is seen closed and open are this exact. */
const SLACK_MS = 100;
/** A smaller window cannot be told from a bucket, and is served as well by one. */
const MIN_SIZE = 4;
/** Two windows' counts may differ by this share. */
const TOLERANCE = 0.05;
/** Requests are not held in silence for longer than a server may ask them to wait. */
const MAX_PERIOD_MS = 1.1 * LONGEST_PAUSE_MS;

/**
 * Finds a window that the server does not state: so many requests, then none for a while. Once the
 * server reopens, the last run is played again. If that ends in a refusal at the same count, the
 * window is confirmed, and each request leaves one period after the one `size` before it.
 */
export class LearnedWindow {
  /** 0 where no window is suspected. */
  size = 0;
  /** In milliseconds. */
  period = 0;
  confirmed = false;

  delay(now: number, accepted: Flight[]): number {
    const counterpart = accepted.at(-this.size);
    return counterpart ? counterpart.sentAt + this.period - now : 0;
  }

  /**
   * The window that began at `start` was still closed at `closedAt`, and open by `openAt`. People
   * choose round periods, so it is taken for the shortest such that fits.
   */
  time(start: number, closedAt: number, openAt: number): void {
    const [least, most] = [closedAt - start, openAt - start];
    if (least < this.period - MARGIN_MS / 2) return;
    // Where the two are a second apart, as with `Retry-After`, half seconds cannot be told.
    const step = most > 9000 ? 5000 : most - least >= 1000 ? 1000 : 500;
    const round = Math.ceil(Math.max(1, least - SLACK_MS) / step) * step;
    this.period = Math.max(this.period, round <= most + SLACK_MS ? round : most) + MARGIN_MS;
    if (this.period > MAX_PERIOD_MS) this.forget();
  }

  /** Says whether a refusal after `count` accepted is the one that the window foretold. */
  refused(count: number): boolean {
    if (count < MIN_SIZE || Math.abs(count - this.size) > count * TOLERANCE) this.forget();
    else [this.size, this.confirmed] = [count, true];
    return this.confirmed;
  }

  forget(): void {
    this.size = this.period = 0;
    this.confirmed = false;
  }
}
