import type { Flight } from './types.js';

/** Assumed before the first answer. */
const FIRST_LATENCY_MS = 100;
/** A slower answer is taken as this slow, so that a long poll's does not pass for the usual. */
export const MAX_LATENCY_MS = 1000;
/** A request is a long poll once it has been out this long, and this many times the usual. */
const PATIENCE_MS = 600;
const PATIENCE_LATENCIES = 3;
/** The weight of each answer in the smoothed latency. */
const SMOOTHING = 0.1;

/** The requests that are out, and how long they usually take. Long polls cease to count. */
export class InFlight {
  /** Oldest first. */
  readonly #flights = new Set<Flight>();
  #latency: number | undefined;

  get size(): number {
    return this.#flights.size;
  }

  /** The smoothed time to a successful answer, in milliseconds. */
  get latency(): number {
    return this.#latency ?? FIRST_LATENCY_MS;
  }

  /** Milliseconds until fewer than `most` count, should none of them end. */
  untilBelow(now: number, most: number): number {
    const patience = Math.max(PATIENCE_MS, PATIENCE_LATENCIES * this.latency);
    for (const flight of this.#flights) {
      const left = flight.sentAt + patience - now;
      if (left > 0) return this.size < most ? 0 : left;
      this.#flights.delete(flight);
    }
    return 0;
  }

  sent(flight: Flight): void {
    this.#flights.add(flight);
  }

  succeeded(now: number, { sentAt }: Flight): void {
    const took = Math.min(now - sentAt, MAX_LATENCY_MS);
    this.#latency = took * SMOOTHING + (this.#latency ?? took) * (1 - SMOOTHING);
  }

  finished(flight: Flight): void {
    this.#flights.delete(flight);
  }
}
