/** This many refusals in a row, each of a request sent after the last was known, open the breaker. */
const MISSES = 3;
/** Until then they are this far apart, plus this many times as long as the server has refused. */
const FIRST_MISS_MS = 20;
const MISS_GROWTH = 3;
/** A refusal comes back within this many times the last one's round trip. */
const HUSH_TRIPS = 1.2;
/** Probes are this far apart, plus a share of the time that the server has been closed... */
const FIRST_GAP_MS = 100;
const GAP_SHARE = 1 / 3;
/** ...but no further than this: soon enough after an outage, and gentler on a spent quota. */
const MAX_OUTAGE_GAP_MS = 1200;
const MAX_GAP_MS = 5000;

/** Cuts traffic to single probes while the server accepts nothing, in an outage or a spent window. */
export class Breaker {
  /** Set while the server is taken to be down, not limited: since when. */
  downSince: number | undefined;
  /** Refusals in a row with nothing accepted between them. */
  misses = 0;
  #closedSince = 0;
  #probeAt = -Infinity;
  /** A request that has been out this long, in milliseconds, was not refused. */
  #hush = 0;
  #lastSentAt = 0;

  get open(): boolean {
    return this.misses >= MISSES;
  }

  /** The time between two probes, in milliseconds. */
  #gap(now: number): number {
    const most = this.downSince === undefined ? MAX_GAP_MS : MAX_OUTAGE_GAP_MS;
    return Math.min(most, FIRST_GAP_MS + Math.max(0, now - this.#closedSince) * GAP_SHARE);
  }

  delay(now: number): number {
    return this.#probeAt - now;
  }

  /** A request in doubt goes alone, until its refusal would have been heard of. */
  sent(now: number, inDoubt: boolean): void {
    this.#lastSentAt = now;
    if (this.open) this.#probeAt = now + Math.max(this.#hush, this.#gap(now));
    else if (inDoubt) this.#probeAt = now + this.#hush;
  }

  succeeded(): void {
    this.misses = 0;
    this.downSince = undefined;
    this.wake();
  }

  /** Takes a refusal's round trip, and whether the server had accepted anything since the last. */
  refused(now: number, took: number, progress: boolean, pause: number): void {
    this.#hush = Math.min(MAX_OUTAGE_GAP_MS, HUSH_TRIPS * took);
    if (progress || !this.misses) this.#closedSince = now + pause;
    if (progress) this.succeeded();
    else this.misses++;
    const closedFor = now - this.#closedSince;
    const gap = this.misses && Math.min(this.#gap(now), FIRST_MISS_MS + MISS_GROWTH * closedFor);
    // Nothing leaves until all that are out have had time to be refused.
    this.#probeAt = this.#lastSentAt + Math.max(this.#hush, gap);
    if (this.open) this.trip(now - took);
  }

  /** Opens the breaker at once. The last probe left at `probedAt`. */
  trip(probedAt: number): void {
    this.misses = Math.max(this.misses, MISSES);
    this.#probeAt = probedAt + this.#gap(probedAt);
  }

  /** Calls it an outage once the server has been closed for `grace` milliseconds. */
  suspectOutage(now: number, grace: number): void {
    const since = this.#closedSince + grace;
    if (this.open && now >= since) this.downSince ??= since;
  }

  wake(): void {
    this.#probeAt = -Infinity;
  }
}
