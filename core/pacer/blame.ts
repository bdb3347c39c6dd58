import type { Flight } from './types.js';

/** This many URLs failing close together are the lane's trouble. Chance at 5% rarely packs them so. */
const CLUSTER = 5;
/** Failures are close if, in the order of sending, they are about every other attempt. */
const SPREAD = 2;
/** A failure this many attempts after the one before is a stray. */
const FAR = 10;
/** A URL with this many strikes is at fault itself. */
const STRIKES = 5;
const REMEMBERED_URLS = 1000;

/** Tells a failure of the lane (a limit, an outage) from one bad URL and from chance. */
export class Blame {
  /** The status with which this server has been seen to turn away one URL after another. */
  status: number | undefined;
  /** The last failure of each of the last few URLs to fail. */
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

  /** Counts a failure against its URL, and says whether that URL is at fault. */
  strike({ url, order }: Flight): boolean {
    const last = this.#strikes.get(url) ?? { count: 0, order: -1 };
    const alone = !this.#recent.some(
      (other) => other.url !== url && other.order > this.#lastSuccess,
    );
    // Passed by another URL, it is suspect. Failing again with no other failing, it is twice so.
    const count = last.count + (last.order < this.#lastSuccess ? 1 : alone ? 2 : 0);
    if (this.#strikes.size >= REMEMBERED_URLS) this.#strikes.clear();
    this.#strikes.set(url, { count, order });
    return count >= STRIKES && alone;
  }

  /**
   * The first of a cluster of failures that this one completes, if it does. Where the status is
   * `certain` to be a refusal, or has been one before, two make a cluster, and one will do
   * where it was `expected`. Each failure that
   * came to nothing raises that by one, since a limit that is pressed refuses again.
   */
  cluster(flight: Flight, status: number, certain: boolean, expected: boolean): Flight | undefined {
    const known = status === this.status;
    const others = this.#recent.filter(({ url }) => url !== flight.url);
    if (flight.order - (this.#recent.at(-1)?.order ?? -Infinity) >= FAR) this.#strays++;
    const least = known && expected && this.#strays < 2 ? 1 : 2;
    const needed =
      known || certain ? Math.min(CLUSTER, Math.max(least, this.#strays + least - 1)) : CLUSTER;
    const cluster = [...(known ? this.#recent : others), flight].slice(-needed);
    this.#recent = [...(known ? this.#recent : others), flight].slice(-CLUSTER);
    if (certain && others.length) this.status = status;

    cluster.sort((a, b) => a.order - b.order);
    const first = cluster[0]!;
    if (cluster.length < needed || cluster.at(-1)!.order - first.order >= needed * SPREAD) return;
    this.status = status;
    this.#strays = 0;
    return first;
  }
}
