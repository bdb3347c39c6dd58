import { Tokens } from './tokens.js';
import type { Flight } from './types.js';

/** The pace is held this far below the limit. */
const MARGIN = 0.04;
/** No limit is taken to be below two requests a minute. */
const MIN_RATE = 1 / 30_000;
/** A sure limit is held for this many sends, and this many more for each that a refusal loses. */
const HOLD = 90;
const SENDS_PER_LOSS = 14;
/** A limit is sure once it has been measured over this many sends. */
const EVIDENCE = 60;
/** A limit within this share of the last bears it out, and is trusted this many times as much. */
const AGREEMENT = 0.25;
const TRUST_GROWTH = 4;
/** A sure limit is tried only for a backlog that lasts this many times what a refusal costs. */
const PAYBACK = 7;
/** The pace grows e-fold in this long and this many refusals' round trips, so as not to outrun one. */
const CLIMB_MS = 200;
const CLIMB_LAGS = 5;
/** Just past a sure limit, it grows more slowly by this share. */
const CAUTION = 0.92;
/** Where sends are few, each adds no more than this share. */
const MAX_STEP = 0.2;
/** A send that comes this many gaps after the last was not waiting for the pace. */
const UNUSED_GAPS = 3;

/**
 * Spaces requests a little below a limit for a while, and then climbs until the next refusal. How
 * long it holds depends on how sure the limit is and on what a refusal costs. Rates are in requests
 * a millisecond.
 */
export class Pace {
  /** The pace in force. */
  value = Infinity;
  limit = Infinity;
  /** A refusal's round trip, and all the time that one loses, in milliseconds. */
  lag = 0;
  cost = 0;
  /** How many may leave at once after a gap. */
  burst = 1;
  /** The sends still to go before the climb. */
  hold = 0;
  /** How sure the limit is, up to 1. */
  trust = 0;
  readonly #tokens = new Tokens();
  #backlog = 0;

  get climbing(): boolean {
    return this.hold <= 0 && this.value > this.limit;
  }

  delay(now: number, repeatable: boolean): number {
    if (this.value === Infinity) return 0;
    return this.#tokens.delay(now, repeatable ? this.value : this.limit * (1 - MARGIN));
  }

  /** Whether going faster than `rate` could win back a refusal. A line that is refilled has no end. */
  repays({ backlog }: Flight, rate: number, trust = 1): boolean {
    return backlog >= this.#backlog || backlog / rate > this.cost * Math.max(1, PAYBACK * trust);
  }

  sent(flight: Flight): void {
    if (this.value === Infinity) return;
    const { sentAt, backlog, repeatable } = flight;
    const tokens = this.#tokens;
    const elapsed = sentAt - tokens.at;
    tokens.take(sentAt, this.value, this.burst);
    if (!backlog || !repeatable) return;
    // A pace that something else keeps the lane from using has not been put to the test.
    const used = elapsed * this.value <= UNUSED_GAPS;
    if (this.hold > 0) {
      if (--this.hold <= 0) this.value = this.limit * (1 - MARGIN);
    } else if (used && this.repays(flight, this.value, this.trust)) {
      // Gently just past a sure limit, where the refusal is due, and faster if none comes.
      const boldness = 1 - (CAUTION * this.trust * this.limit) / this.value;
      const step = Math.max(0, elapsed) / (CLIMB_MS + CLIMB_LAGS * this.lag);
      this.value *= 1 + boldness * Math.min(MAX_STEP, step);
    }
    this.#backlog = backlog;
  }

  /** Leaves out the next send. */
  skip(now: number): void {
    this.#tokens.restart(now + 1 / this.value);
  }

  /** Lets one request go at once, to see whether a lone failure was the limit or chance. */
  test(): void {
    this.#tokens.count++;
  }

  /** Takes a limit that the server was at when it was `full`, on the `evidence` of so many sends. */
  set(full: number, limit: number, evidence = 0): void {
    limit = Math.max(limit, MIN_RATE);
    const agreed = evidence > 0 && Math.abs(limit / this.limit - 1) < AGREEMENT;
    const earned = agreed ? this.trust * TRUST_GROWTH : 0;
    this.trust = Math.min(1, Math.max(earned, Math.max(2, evidence) / EVIDENCE));
    this.hold = this.trust * (HOLD + SENDS_PER_LOSS * this.cost * limit);
    this.limit = limit;
    this.value = limit * (1 - MARGIN);
    this.#tokens.restart(full);
  }
}
