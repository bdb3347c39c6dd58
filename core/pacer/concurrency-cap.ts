import type { Edge, Flight } from './types.js';

/** The server's load is read from the outside, so it is only this exact... */
const TOLERANCE = 0.1;
/** ...and this share of requests may seem to have been accepted above a true cap. */
const OVERRUN_SHARE = 0.05;
/** So many recent requests are checked against a cap, among so many that may have overlapped. */
const CHECKED = 60;
const OVERLAPPING = 300;
/** A cap is proved once the lane has filled it this many times over, and a few, unrefused. */
const PROVING_ROUNDS = 3;
const PROVING_SENDS = 8;

/**
 * Finds a cap on concurrent requests. A rate limit refuses at loads that it has just accepted,
 * whereas a cap refuses the first request to reach a new load, and at the same load each time.
 */
export class ConcurrencyCap {
  /** The most that the server may take at once. */
  value = Infinity;
  /** Whether `value` has been met again, and alone sets the pace. */
  confirmed = false;
  #proved = false;
  /** How many refusals in a row have borne `value` out, and how many it takes to confirm it. */
  #agreeing = 0;
  #needed = 1;

  /** Says whether a cap explains an edge. `accepted` is the lane's history. */
  refused({ first, last, run, since, lag }: Edge, accepted: Flight[]): boolean {
    const { value, confirmed } = this;
    const overlapping = accepted.slice(-OVERLAPPING);
    // What is answered before a request's refusal, or would have been, was gone when it arrived.
    const loadMet = (flight: Flight, refusedAt = flight.sentAt + lag): number =>
      overlapping.filter(({ order, endedAt }) => order < flight.order && endedAt > refusedAt)
        .length;
    const load = loadMet(last, last.endedAt);
    const checked = run.slice(-CHECKED);
    const above = checked.filter((flight) => loadMet(flight) >= Math.floor(load * (1 + TOLERANCE)));
    const holds = above.length <= checked.length * OVERRUN_SHARE;
    const same = first.load > value && Math.abs(load - value) <= value * TOLERANCE;

    this.#agreeing = same && holds ? this.#agreeing + 1 : 0;
    this.#proved =
      confirmed && (this.#proved || run.length > PROVING_ROUNDS * value + PROVING_SENDS);
    this.confirmed = confirmed
      ? load > 0 && (same || this.#proved) && (holds || load < value)
      : this.#agreeing >= this.#needed;
    // An even pace meets a rate at the same load each time too, so each mistake raises the bar.
    if (confirmed && !this.confirmed) this.#needed *= 2;
    else if (!same && since !== undefined) this.#needed = Math.max(this.#needed, 2);
    this.value = load && (holds || this.confirmed) ? Math.min(load, same ? value : load) : Infinity;
    return this.confirmed;
  }
}
