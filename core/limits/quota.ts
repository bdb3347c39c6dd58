/*
 * Follows a quota that the server states in its headers, so as to stop before it refuses.
 *
 * A backlog uses most of each window at once, and spreads the rest until just before the reset, so
 * that some quota is always left for a click. Servers round the reset to a second, and the answers
 * to those last requests narrow it down.
 */
import type { StatedQuota } from '../http/limit-headers.js';
import type { Demand, Send } from './types.js';

/** Servers round a reset or a `Retry-After` up to a second. */
export const ROUNDING_MS = 1000;

/** A limiter counts a request before any work is done on it: at most this long after it left. */
const ARRIVAL_MS = 150;

/** The share of a window that a backlog spreads out. */
const RESERVE_SHARE = 0.1;

/** A backlog saves this many more until just before the reset, enough for two clicks in a row. */
const LAST_KEPT = 2;

/** In a window of at least this many requests, leaving one unspent costs at most 2%. */
const LARGE_WINDOW = 50;

export class Quota {
  /** Attempts that are out on any route that draws on this quota. */
  readonly unanswered = new Set<Send>();
  /** The number of routes that draw on it. */
  routes = 0;
  /** The counts that this window's answers have stated. */
  readonly #counts = new Set<number>();
  /** The lowest of them, when its request left, and when it was heard. */
  #remaining = Infinity;
  #countedAt = -Infinity;
  #heardAt = -Infinity;
  /** The most that this window has had room for. */
  #size = 0;
  #startedAt = 0;
  /** The reset falls between these two moments. */
  #earliestReset = -Infinity;
  #latestReset = -Infinity;
  /** This window's first request, if the window is assumed to have begun with it. */
  #opener: Send | undefined;
  /** The assumption, until a refusal disproves it, that a window lasts whole seconds. */
  #wholeSeconds = true;
  /** It refills gradually, like a token bucket, and not all at once at the reset. */
  #gradual = false;

  /** No answer has stated it since its last reset. */
  get assumed(): boolean {
    return !this.#counts.size;
  }

  /**
   * Milliseconds until the reset if a `backlog` is down to the reserve and must wait for it, or 0.
   */
  untilReset(now: number, backlog: number): number {
    const room = this.#room;
    const isSpent = room < backlog && room < this.#size * RESERVE_SHARE + LAST_KEPT;
    return isSpent ? Math.max(0, this.#latestReset - now) : 0;
  }

  /** `maxWait` is the longest that the request will wait for a reset. */
  delay(now: number, { interactive, backlog }: Demand, maxWait: number): number {
    const untilReset = this.#latestReset - now;
    if (untilReset <= 0) return 0;
    const room = this.#room;
    // A reset that is too far off is left for the server to announce, to one request at a time.
    if (untilReset > maxWait) return room < 1 && this.unanswered.size ? ROUNDING_MS : 0;
    if (room < 1) return untilReset;
    if (interactive) return 0;
    // The reset may not quite have come, so the first request goes ahead to find out.
    if (this.#opener?.state === 'unanswered') return this.#opener.sentAt + ARRIVAL_MS - now;
    if (backlog <= room) return 0;
    if (room === 1 && this.#canSpareLast(backlog)) return untilReset;
    const end = this.#earliestReset - ARRIVAL_MS;
    const timeShare = Math.max(0, room - LAST_KEPT) / (this.#size * RESERVE_SHARE);
    return Math.min(untilReset, end - timeShare * Math.max(0, end - this.#startedAt) - now);
  }

  sent(send: Send): void {
    const { sentAt } = send;
    this.unanswered.add(send);
    if (sentAt < this.#latestReset || !this.#size) return;
    // Until an answer comes, the new window is taken to be like the last, of which others may
    // have had their share.
    const length = this.#latestReset - this.#startedAt;
    this.#remaining = Math.max(this.#gradual ? 0 : this.#counts.size, this.#remaining, 1);
    this.#begin(sentAt);
    this.#opener = send;
    this.#countedAt = sentAt + ARRIVAL_MS;
    this.#latestReset = sentAt + length;
    this.#earliestReset = this.#latestReset - ROUNDING_MS;
  }

  /** Whether an answer's reset is this quota's, as far as rounding lets one tell. */
  resetsWith(now: number, { reset }: StatedQuota): boolean {
    return Math.abs(now + reset - this.#latestReset) < 2 * ROUNDING_MS;
  }

  /** Within one window a count only falls, so one that repeats or rises is another quota's. */
  contradicts(send: Send, { remaining }: StatedQuota): boolean {
    const inWindow =
      send.sentAt >= this.#startedAt - ARRIVAL_MS && send.sentAt + ARRIVAL_MS < this.#earliestReset;
    return (
      inWindow && remaining > 0 && (this.#counts.has(remaining) || this.#rose(send, remaining))
    );
  }

  stated(now: number, send: Send, stated: StatedQuota, refused: boolean): void {
    const { remaining, reset, absolute, exact } = stated;
    const { sentAt } = send;
    // An answer from the previous window says nothing about this one.
    if (sentAt < this.#startedAt && this.#opener) return;
    if (refused && send === this.#opener) this.#wholeSeconds = false;

    const countedAt = Math.min(now, sentAt + ARRIVAL_MS);
    let latest = (absolute ? now : countedAt) + reset;
    let earliest = (absolute ? now : sentAt) + reset - (exact ? 0 : ROUNDING_MS);
    // Before a stated moment has come, a higher count is from the browser's cache.
    const early = absolute && !exact && sentAt < this.#earliestReset;
    if (!this.#counts.size || (this.#rose(send, remaining) && !refused && !early)) {
      if (this.#counts.size || !this.#opener) this.#begin(sentAt);
      [this.#remaining, this.#size] = [Infinity, 0];
      [this.#earliestReset, this.#latestReset] = [-Infinity, Infinity];
      // A rounded moment reads the same in every answer, so no later one can narrow it down.
      const whole = Math.floor((latest - sentAt) / ROUNDING_MS) * ROUNDING_MS;
      if (absolute && !exact && this.#wholeSeconds && whole) {
        [earliest, latest] = [this.#startedAt + whole, Math.min(latest, countedAt + whole)];
      }
      // A window of at most a second may be far shorter, which only late requests can show.
      if (!absolute && reset <= ROUNDING_MS) earliest = latest - ARRIVAL_MS;
    }
    // A token bucket states when it will be full, which moves later with each request.
    if (earliest > this.#latestReset + ARRIVAL_MS && (exact || !absolute))
      [this.#gradual, this.#latestReset] = [true, latest];
    this.#counts.add(remaining);
    this.#size = Math.max(this.#size, remaining + 1);
    this.#latestReset = Math.min(this.#latestReset, latest);
    this.#earliestReset = Math.min(this.#latestReset, Math.max(this.#earliestReset, earliest));
    if (remaining < this.#remaining) {
      [this.#remaining, this.#countedAt, this.#heardAt] = [remaining, sentAt, now];
    }
  }

  /** What is left, less the requests that are out and that the server may not have counted yet. */
  get #room(): number {
    let room = this.#remaining - this.unanswered.size;
    if (room > this.#size * RESERVE_SHARE + 1) return room;
    for (const { sentAt } of this.unanswered) if (sentAt < this.#countedAt - ARRIVAL_MS) room++;
    return room;
  }

  /**
   * Whether the backlog takes no extra window if it leaves each window's last request to a click.
   */
  #canSpareLast(backlog: number): boolean {
    const size = this.#size;
    return size >= LARGE_WINDOW && backlog / (size - 1) <= Math.ceil((backlog - 1) / size);
  }

  /** Whether a request that left after the lowest count was heard found no less: a new window. */
  #rose({ sentAt }: Send, remaining: number): boolean {
    return sentAt >= this.#heardAt && remaining >= this.#remaining;
  }

  #begin(now: number): void {
    this.#counts.clear();
    this.#startedAt = now;
    this.#heardAt = Infinity;
    this.#opener = undefined;
  }
}
