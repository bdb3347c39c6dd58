/*
 * The model of a limit on concurrent requests, such as nginx's `limit_conn`.
 *
 * A rate limit refuses at loads that it has just accepted. A concurrency limit refuses as soon as
 * one more request is in flight than ever before. After one such refusal we stay at that load for a
 * few requests, so that a rate limit has time to show itself. A second one at the same load
 * confirms it.
 */
import type { Demand, Episode, Evidence, LimitModel, Send } from './types.js';

/** We only infer the load on the server, so it may be off by this share. */
const TOLERANCE = 0.1;
/**
 * For the same reason, this share of requests may seem to have been accepted above a true limit.
 */
const OVERRUN_SHARE = 0.03;

/**
 * Over a long network path, a refusal may seem to have met as little as this share of the limit.
 */
const LEAST_SHARE = 0.7;

/** This many recent requests are checked against a limit, among this many that may overlap them. */
const CHECKED = 60;
const OVERLAPPING = 200;

/** A suspected limit is tested with one full load and this many requests more. */
const TRIAL_SENDS = 4;

/** A request that has been out for this long has probably been dropped by the server. */
const ABANDONED_MS = 30_000;

/** At a confirmed limit, this many requests are sent before probing with one more in flight. */
const HOLD = 150;

export class ConcurrencyLimit implements LimitModel {
  #size = Infinity;
  #confirmed = false;
  #sends = 0;
  /** The highest load at any refusal. */
  #highest = 0;
  #learnedFrom: Episode | undefined;

  get concurrency(): number {
    return this.#confirmed ? this.#size : Infinity;
  }

  delay(now: number, { accepted }: Evidence, scale: number, { interactive }: Demand): number {
    const size = this.#size;
    const onTrial = !interactive && size < Infinity && this.#sends <= size + TRIAL_SENDS;
    if (!this.#confirmed && !onTrial) return -Infinity;
    const inFlight = accepted.slice(-OVERLAPPING).filter(({ endedAt }) => endedAt === Infinity);
    const blocker = inFlight.at(-Math.floor(this.#confirmed ? size * scale : size));
    return blocker ? blocker.sentAt + ABANDONED_MS - now : -Infinity;
  }

  sent(): void {
    this.#sends++;
  }

  learn({ accepted, episode }: Evidence): number | undefined {
    const { run, last, latest, roundTrip, refusedUntil } = episode;
    const size = this.#size;
    const recent = accepted.slice(-OVERLAPPING);
    /** How many requests that left before this one were still out at `time`. */
    const loadAt = (send: Send, time: number): number => {
      const index = recent.indexOf(send);
      const before = index < 0 ? recent : recent.slice(0, index);
      return before.filter(({ sentAt, endedAt }) => sentAt <= send.sentAt && endedAt > time).length;
    };
    /** Whether the server accepted hardly any request on top of this many. */
    const checked = run.slice(-CHECKED).map((send) => loadAt(send, send.sentAt + roundTrip));
    const neverPassed = (most: number): boolean =>
      checked.filter((load) => load >= Math.floor(most * (1 + TOLERANCE))).length <=
      checked.length * OVERRUN_SHARE;

    // What was answered before a refusal came back had left the server when the refused one
    // arrived.
    const load = Math.min(
      loadAt(last, last.endedAt),
      loadAt(latest, Math.max(latest.endedAt, refusedUntil)),
    );
    const sameLoad = load >= size * LEAST_SHARE && load <= size * (1 + TOLERANCE);
    const exceeded = loadAt(last, last.sentAt) >= size && episode !== this.#learnedFrom;
    this.#confirmed = exceeded && sameLoad && (this.#confirmed || neverPassed(size));
    // If the server has accepted a far larger load, this is a rate limit: a steady rate gives a
    // steady load.
    this.#highest = Math.max(episode.since === undefined ? 0 : this.#highest, load);
    const isCeiling = load && load >= this.#highest * LEAST_SHARE && neverPassed(load);
    if (!this.#confirmed) this.#size = isCeiling ? load : Infinity;
    this.#sends = 0;
    this.#learnedFrom = episode;
    return this.#confirmed ? HOLD : undefined;
  }
}
