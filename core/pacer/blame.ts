import type { Flight } from './types.js';

/** This many URLs failing close together are the lane's trouble. Chance at 5% rarely packs them so. */
const CLUSTER = 5;
/** Failures are close if, in the order of sending, they are about every other attempt. */
const SPREAD = 2;
/** A failure this many attempts from any other is a stray. */
const FAR = 10;
/** Answers come out of order, so this many failures are kept to find those that left together. */
const REMEMBERED_FAILURES = 40;
const REMEMBERED_URLS = 1000;

/** With this many strikes a URL is suspected of being at fault itself, and with this many it is. */
export const SUSPECT = 2;
export const GUILTY = 5;

/** Tells a failure of the lane (a limit, an outage) from a bad URL and from chance. */
export class Blame {
  /** The status with which this server has been seen to turn away one URL after another. */
  status: number | undefined;
  #recent: Flight[] = [];
  /** Failures far from any other, since the last cluster. */
  #strays = 0;
  /** The `order` of the latest attempt to succeed. */
  #lastSuccess = 0;
  readonly #strikes = new Map<string, { count: number; order: number }>();

  succeeded({ url, order }: Flight): void {
    this.#lastSuccess = Math.max(this.#lastSuccess, order);
    if (this.#strikes.size) this.#strikes.delete(url);
  }

  /** Counts a failure against its URL, and gives its strikes. While `closed`, the server takes nothing. */
  strike({ url, order }: Flight, closed: boolean, lone: boolean): number {
    const last = this.#strikes.get(url) ?? { count: 0, order: -1 };
    const passed = last.order < this.#lastSuccess || (last.count >= SUSPECT && !closed);
    const alone =
      lone && !this.#recent.some((other) => other.url !== url && other.order > this.#lastSuccess);
    // Passed by another URL, it gets one. Failing again with no other to try, it gets two.
    const count = last.count + (alone && last.order >= this.#lastSuccess ? 2 : passed ? 1 : 0);
    if (this.#strikes.size >= REMEMBERED_URLS) this.#strikes.clear();
    this.#strikes.set(url, { count, order });
    return count;
  }

  /**
   * The first of a cluster of failures that this one completes, if it does. Where the status is
   * `certain` to be a refusal, or has been one before, two make a cluster, and one will do where it
   * was `expected`. Each stray raises that by one, since a limit that is pressed refuses again.
   */
  cluster(flight: Flight, status: number, certain: boolean, expected: boolean): Flight | undefined {
    const known = status === this.status;
    const others = this.#recent.filter(({ url }) => url !== flight.url);
    const near = (reach: number): Flight[] =>
      this.#recent.filter(({ order }) => Math.abs(order - flight.order) < reach);
    if (!near(FAR).length) this.#strays++;
    const least = known && expected && this.#strays < 2 ? 1 : 2;
    const needed =
      known || certain ? Math.min(CLUSTER, Math.max(least, this.#strays + least - 1)) : CLUSTER;
    this.#recent = [...(known ? this.#recent : others), flight].slice(-REMEMBERED_FAILURES);
    if (certain && others.length) this.status = status;

    const reach = needed * SPREAD;
    const sorted = near(reach).sort((a, b) => a.order - b.order);
    const first = sorted.find(
      ({ order }, index) => (sorted[index + needed - 1]?.order ?? Infinity) - order < reach,
    );
    if (first) [this.status, this.#strays] = [status, 0];
    return first;
  }
}
