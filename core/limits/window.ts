import { refusalTime } from './episode.js';
import { usableSize } from './reserve.js';
import type { Demand, Evidence } from './types.js';
import { Period } from './window-period.js';

/** Added to a period, since requests do not all travel equally fast. */
export const MARGIN_MS = 30;

/** Two windows' counts may differ by this share. */
const TOLERANCE = 0.05;

/** A replay grows by this factor for each round trip that brings no refusal. */
const REPLAY_GROWTH = 4;

/**
 * One window that a server seems to have. Each request leaves one period after the one that was a
 * full window before it, which suits both a fixed and a sliding window.
 */
export class Window {
  readonly period = new Period();
  /** The server has refused at the same count twice. */
  confirmed = false;
  /** It has since accepted a whole window on time. */
  verified = false;
  size: number;
  /** The number of requests since the last episode ended. */
  #sends: number;
  /** The first window's requests left as fast as they could, so their timing is worth repeating. */
  readonly #wasBurst: boolean;

  constructor(size: number, sends: number, wasBurst: boolean) {
    this.size = size;
    this.#sends = sends;
    this.#wasBurst = wasBurst;
  }

  /** Requests a second. */
  get rate(): number {
    return this.confirmed ? (1000 * this.size) / this.period.known : Infinity;
  }

  holds(count: number): boolean {
    return Math.abs(count - this.size) <= this.size * TOLERANCE;
  }

  confirm(size: number, sends: number): void {
    this.size = size;
    this.#sends = sends;
    this.confirmed = true;
  }

  delay(now: number, { accepted, episode }: Evidence, scale: number, demand: Demand): number {
    const [size, sends] = [this.size, this.#sends];
    const { known, trial } = this.period;
    const after = (back: number, time: number): number =>
      (accepted.at(-back)?.sentAt ?? -Infinity) + time - now;
    const answerTime = refusalTime(episode.roundTrip);
    // If the period is uncertain, the first request of a window goes alone, as a probe.
    const inDoubt = this.confirmed ? !this.verified || trial < known : sends <= size + 1;
    const alone = inDoubt && sends > 1 && sends % size === 1 ? after(1, answerTime) : 0;
    if (this.confirmed) {
      const period = sends < size ? known : trial;
      const most = Math.floor(size * scale);
      const usable = inDoubt ? most : usableSize(most, period, demand);
      return Math.max(alone, after(usable, period + MARGIN_MS));
    }
    if (sends >= size) return alone;
    // The replay starts small, since a token bucket that is nearly empty would refuse most of it.
    const growing = after(sends + 1 - Math.ceil((sends + 1) / REPLAY_GROWTH), answerTime);
    return Math.max(growing, this.#wasBurst ? after(size, known + MARGIN_MS) : 0);
  }

  sent(): void {
    const windows = ++this.#sends / this.size;
    if (!this.confirmed || windows < 2 || !Number.isInteger(windows)) return;
    this.verified = true;
    this.period.worked();
  }
}
