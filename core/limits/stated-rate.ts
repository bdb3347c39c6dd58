import type { Clock } from '../timing/clock.js';
import { SlidingWindow, type RateWindow } from '../queue/sliding-window.js';
import { SendRecord } from '../tabs/send-record.js';
import { usableSize } from './reserve.js';
import type { Demand } from './types.js';
import type { Tabs } from '../tabs/tabs.js';

/**
 * A server counts arrivals, and a request that was slow to arrive lands closer to the next than it
 * left. Each window is stretched by this part of itself, up to a second, to cover that.
 */
const TRANSIT_MARGIN = 0.1;
const MAX_MARGIN_MS = 1000;

/**
 * The lane or tab that sent last asks again this much later than the others, so they take turns.
 */
const LAST_SENDER_DELAY_MS = 8;

/** A policy's `rate`: one budget for every lane that it covers, in every tab. */
export class StatedRate {
  readonly #sends = new SlidingWindow();
  readonly #clock: Clock;
  readonly #record: SendRecord | undefined;
  #lastSender: unknown;

  constructor(scope: string, clock: Clock, tabs: Tabs | undefined) {
    this.#clock = clock;
    this.#record = tabs && new SendRecord(scope, this.#sends, tabs, clock);
  }

  set windows(windows: readonly RateWindow[]) {
    this.#sends.windows = windows.map(({ limit, interval }) => ({
      limit,
      interval: interval + Math.min(interval * TRANSIT_MARGIN, MAX_MARGIN_MS),
    }));
  }

  /** Every recorded send is too old to count. */
  get idle(): boolean {
    return this.#sends.latest + this.#sends.span < this.#clock.now();
  }

  /**
   * Milliseconds until there is room, or `Infinity` until `wake` is called in this tab's turn. A
   * page that is `leaving` has no time to wait for a turn.
   */
  delay(wake: () => void, demand: Demand, leaving: boolean): number {
    const sends = this.#sends;
    const spares = sends.windows.map(
      ({ limit, interval }) => limit - usableSize(limit, interval, demand),
    );
    const delay = sends.roomAt(1, spares) - this.#clock.now();
    if (delay > 0) return delay + (wake === this.#lastSender ? LAST_SENDER_DELAY_MS : 0);
    return !leaving && this.#record?.awaitTurn(wake) ? Infinity : 0;
  }

  /** Records a send. Returns the undo, for a request that is not sent after all. */
  take(sender: () => void): () => void {
    const sends = this.#sends;
    this.#lastSender = sender;
    sends.record(Math.ceil(this.#clock.now()), 1);
    const mark = sends.marks.at(-1)!;
    return () => {
      // The mark is gone if it has expired, or if another tab's record has replaced ours.
      const index = sends.marks.lastIndexOf(mark);
      if (index > 0) for (const later of sends.marks.slice(index)) later[1]--;
    };
  }
}
