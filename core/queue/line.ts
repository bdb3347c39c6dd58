import type { Clock } from '../timing/clock.js';
import { QueueFullError } from '../async/errors.js';
import { onAbort } from '../async/on-abort.js';
import { Ranking, type Ranked } from './ranking.js';

export interface Waiter<T> extends Ranked<T> {
  readonly signal: AbortSignal | undefined;
  /** The line's own undo of its watch on `signal`. */
  unwatch: (() => void) | undefined;
}

/** What stands at the front of a line. Each waiter ends in exactly one `admit` or `dismiss`. */
export interface Gate<T> {
  /**
   * Milliseconds until the waiter may pass: 0 for now, `Infinity` for "`advance` will be called".
   */
  delay(waiter: T): number;
  admit(waiter: T): void;
  dismiss(waiter: T, reason: unknown): void;
}

/** At some 200 bytes each, about what a tab can spare. */
export const MAX_QUEUED = 1_000_000;

/**
 * The waiting line behind `RequestQueue` and `RateLimiter`. It has one timer, and none when empty.
 */
export class Line<T extends Waiter<T>> {
  readonly #ranking = new Ranking<T>();
  readonly #gate: Gate<T>;
  readonly #clock: Clock;
  readonly #maxQueued: number;
  #stopTimer: (() => void) | undefined;
  #advancing = false;

  constructor(gate: Gate<T>, clock: Clock, maxQueued = MAX_QUEUED) {
    this.#gate = gate;
    this.#clock = clock;
    this.#maxQueued = maxQueued;
  }

  get size(): number {
    return this.#ranking.size;
  }

  /** Puts a waiter in its place. True if that is the front, where an `advance` may admit it. */
  add(waiter: T): boolean {
    const { signal } = waiter;
    if (signal?.aborted) {
      this.#gate.dismiss(waiter, signal.reason);
    } else if (this.size >= this.#maxQueued) {
      this.#gate.dismiss(waiter, new QueueFullError(this.#maxQueued));
    } else {
      if (signal) this.#watch(waiter, signal);
      this.#ranking.add(waiter);
    }
    return this.#ranking.first === waiter;
  }

  /** Gives a waiter a new priority and the same order. True if the front has changed. */
  move(waiter: T, priority: number): boolean {
    const { first } = this.#ranking;
    this.#ranking.remove(waiter);
    waiter.priority = priority;
    this.#ranking.add(waiter);
    return this.#ranking.first !== first;
  }

  /** Dismisses every waiter. */
  clear(reason: unknown): void {
    for (let waiter; (waiter = this.#ranking.first);) this.dismiss(waiter, reason);
    this.advance();
  }

  dismiss(waiter: T, reason: unknown): void {
    if (!this.#ranking.remove(waiter)) return;
    waiter.unwatch?.();
    this.#gate.dismiss(waiter, reason);
  }

  /** Admits waiters for as long as the gate agrees. The gate may call back into the line. */
  readonly advance = (): void => {
    if (this.#advancing) return;
    this.#advancing = true;
    this.#stopTimer?.();
    this.#stopTimer = undefined;
    for (let waiter; (waiter = this.#ranking.first);) {
      // A signal is aborted before all of its listeners have heard of it.
      if (waiter.signal?.aborted) {
        this.dismiss(waiter, waiter.signal.reason);
        continue;
      }
      const delay = this.#gate.delay(waiter);
      if (waiter !== this.#ranking.first) continue;
      if (delay > 0) {
        if (delay < Infinity) this.#stopTimer = this.#clock.after(delay, this.advance);
        break;
      }
      this.#ranking.remove(waiter);
      this.#gate.admit(waiter);
      // Only now, so that a gate which goes on watching the signal keeps the listener that is on
      // it.
      waiter.unwatch?.();
    }
    this.#advancing = false;
  };

  #watch(waiter: T, signal: AbortSignal): void {
    waiter.unwatch = onAbort(signal, () => {
      const wasFirst = waiter === this.#ranking.first;
      this.dismiss(waiter, signal.reason);
      // Those behind may be about to hear of the same abort, and must not be admitted meanwhile.
      if (!this.size) this.advance();
      else if (wasFirst) queueMicrotask(this.advance);
    });
  }
}
