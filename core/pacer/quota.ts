import type { Limit } from '../http/limit-headers.js';
import type { InFlight } from './in-flight.js';
import { LONGEST_PAUSE_MS, ROUNDING_MS } from './read-answer.js';
import type { Flight } from './types.js';

/** A limiter counts a request before any work is done on it: at most this long after it left. */
const ARRIVAL_MS = 150;
/** The last few of a quota are spread over one rounding step, to see where in it the reset falls. */
const SOUNDINGS = 8;

/** Follows the quota that a server states in its headers, so as to stop before it refuses. */
export class Quota {
  readonly #inFlight: InFlight;
  /** The least that this window's answers have stated, and when that was heard. */
  #remaining = Infinity;
  #heardAt = -Infinity;
  /** `Infinity` from the time that a window's first request leaves until an answer comes. */
  #resetAt = -Infinity;
  /** The first request of this window, and how many the last such found room for. */
  #opener: Flight | undefined;
  #renewal = 1;
  /** When an answer last came without a quota. */
  #unstatedAt = -Infinity;
  #holdUntil = -Infinity;
  #lastSentAt = 0;
  /** This window began with a reset of one rounding step, so it may be far shorter. */
  #brief = false;
  /** The quota comes back a little at a time, so a renewal is not taken for granted. */
  #gradual = false;
  /** The bet, until it is once lost, that a window lasts whole seconds from its first request. */
  #wholeSeconds = true;

  constructor(inFlight: InFlight) {
    this.#inFlight = inFlight;
  }

  delay(now: number, waiting: number): number {
    const untilReset = this.#resetAt - now;
    if (untilReset <= 0) return 0;
    const left = this.#remaining - this.#inFlight.size;
    if (left <= 0) return this.#isDoubtful(now) ? this.#inFlight.untilBelow(now, 1) : untilReset;
    if (untilReset === Infinity) return this.#holdUntil - now;
    // It costs nothing, as long as some requests must wait for the next window anyway.
    if (left > SOUNDINGS || waiting <= left || (untilReset <= ROUNDING_MS && !this.#brief))
      return 0;
    const last = this.#lastSentAt;
    // One that arrived after the reset would leave this window short.
    const gap = (this.#resetAt - 2 * ARRIVAL_MS - last) / left;
    return last + Math.min(gap, ROUNDING_MS / SOUNDINGS) - now;
  }

  sent(flight: Flight): void {
    this.#lastSentAt = flight.sentAt;
    if (this.#remaining === Infinity || flight.sentAt < this.#resetAt) return;
    // Where the reset may not quite have come, the first request goes ahead to find out.
    const inDoubt =
      flight.sentAt - this.#resetAt < ROUNDING_MS && this.#remaining <= this.#inFlight.size;
    if (inDoubt) this.#holdUntil = flight.sentAt + ARRIVAL_MS;
    this.#opener = flight;
    this.#remaining = Math.max(this.#remaining, this.#renewal);
    this.#resetAt = Infinity;
  }

  answered(now: number, flight: Flight, limit: Limit | undefined, refused: boolean): void {
    const { sentAt, order } = flight;
    if (order < (this.#opener?.order ?? 0)) return;
    if (!limit) {
      this.#unstatedAt = now;
      [this.#remaining, this.#resetAt] = [Infinity, -Infinity];
      return;
    }
    const { remaining, reset, absolute } = limit;
    if (flight === this.#opener) {
      this.#renewal = this.#gradual ? 1 : remaining + 1;
      this.#wholeSeconds &&= !refused;
    } else if (refused && this.#opener) [this.#gradual, this.#renewal] = [true, 1];

    const countedAt = Math.min(now, sentAt + ARRIVAL_MS);
    let resetAt = (absolute ? now : countedAt) + reset;
    const renewed = sentAt >= this.#heardAt && remaining >= this.#remaining;
    if (renewed || sentAt >= this.#resetAt || this.#resetAt === Infinity) {
      this.#resetAt = this.#remaining = Infinity;
      // A rounded moment reads the same in every answer, so no sounding can narrow it.
      const whole = Math.floor((resetAt - sentAt) / ROUNDING_MS) * ROUNDING_MS;
      if (absolute && this.#wholeSeconds && whole) resetAt = Math.min(resetAt, countedAt + whole);
      // Such a moment is mostly the end of a whole second, which late soundings would straddle.
      this.#brief = !absolute && resetAt - countedAt <= ROUNDING_MS;
    }
    this.#resetAt = Math.min(this.#resetAt, resetAt);
    if (remaining < this.#remaining) [this.#remaining, this.#heardAt] = [remaining, now];
  }

  /**
   * A quota is not waited for if its reset is unknown or far off, or if some answers come without
   * it. It may be one endpoint's, so requests go on one at a time, for the server to refuse.
   */
  #isDoubtful(now: number): boolean {
    const distant = this.#resetAt - now > LONGEST_PAUSE_MS + ROUNDING_MS;
    return distant || now - this.#unstatedAt < LONGEST_PAUSE_MS;
  }
}
