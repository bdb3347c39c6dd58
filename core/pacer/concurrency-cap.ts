import type { InFlight } from './in-flight.js';
import type { Edge } from './types.js';

/** Answers on their way back count here and not at the server, so loads are only this exact. */
const LOAD_TOLERANCE = 1 / 8;
/** For the same reason, this share of a run may seem to have been accepted above a true cap. */
const OVERRUN_SHARE = 0.2;
/** Sends before one more in flight is tried: few for a suspected cap, more each time it holds. */
const FIRST_PATIENCE = 4;
const PATIENCE_GROWTH = 6;
const MAX_PATIENCE = 150;
/** Patience is longer by this many sends for each that a refusal's wait throws away. */
const SENDS_PER_LOSS = 6;
/** The first step up lasts this many sends, and each later one fewer. */
const SENDS_PER_STEP = 5;

/**
 * Finds a cap on concurrent requests. A rate limit refuses at loads that it has just accepted,
 * whereas a cap refuses the first request to reach a new load, and at the same load each time.
 */
export class ConcurrencyCap {
  /** Whether `value` has been met twice running. */
  confirmed = false;
  /** The most that the server may take at once. */
  value = Infinity;
  readonly #inFlight: InFlight;
  /** How many sends there are to be before one more in flight is tried, and how many there were. */
  #patience = 0;
  #sends = 0;
  #lastSentAt = 0;

  constructor(inFlight: InFlight) {
    this.#inFlight = inFlight;
  }

  delay(now: number, repeatable: boolean): number {
    const { size, latency } = this.#inFlight;
    if (size < this.value) return 0;
    const beyond = repeatable ? Math.max(0, this.#sends - this.#patience) : 0;
    const allowed = this.value + Math.ceil((beyond / SENDS_PER_STEP) ** 2);
    // A try is spaced from the send before it, in case the cap is really a rate with no burst.
    const spaced = this.#lastSentAt + latency / (allowed + 1) - now;
    return Math.max(spaced, this.#inFlight.untilBelow(now, allowed));
  }

  sent(now: number, pressing: boolean): void {
    this.#lastSentAt = now;
    if (pressing) this.#sends++;
  }

  /** Says whether the cap explains an edge. `cost` is the time that a refusal loses, in ms. */
  refused({ flight: { load }, run }: Edge, cost: number): boolean {
    const level = load - 1;
    const { value } = this;
    const holds = (most: number): boolean =>
      most > 0 && run.filter((flight) => flight.load > most).length <= run.length * OVERRUN_SHARE;
    this.confirmed = level >= value && level <= value * (1 + LOAD_TOLERANCE) && holds(value);
    const lost = (cost * level) / this.#inFlight.latency;
    if (this.confirmed) {
      this.#patience =
        Math.min(MAX_PATIENCE, PATIENCE_GROWTH * this.#patience) + SENDS_PER_LOSS * lost;
    } else {
      this.value = holds(level) ? level : Infinity;
      this.#patience = FIRST_PATIENCE;
    }
    this.#sends = 0;
    return this.confirmed;
  }

  forget(): void {
    this.value = Infinity;
    this.confirmed = false;
  }
}
