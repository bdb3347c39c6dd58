/*
 * Learns the limits that a server does not state, from the episodes in which it refuses.
 *
 * Each model holds requests back by its own estimate, so several limits can apply at once. After an
 * episode the learner *holds*: it sends at the estimates for a number of requests. Then it probes,
 * by multiplying them by a growing `scale` until the next refusal. That corrects an estimate that
 * was too low, and follows a limit that has been raised.
 */
import { ConcurrencyLimit } from './concurrency-limit.js';
import { TokenBucket } from './token-bucket.js';
import type { Demand, Evidence, LimitModel, Send } from './types.js';
import { WindowLimit } from './window-limit.js';

/** An estimate with a hold of this many requests is fully trusted. */
const TRUSTED_HOLD = 90;

/** A trusted estimate is held for at least this many times the duration of the last episode. */
const HOLD_COSTS = 5;
/**
 * Probing above it is worth a refusal only if the backlog will outlast this many such durations.
 */
const PAYBACK = 6;

/**
 * The scale grows by a factor of e in `CLIMB_MS` plus `CLIMB_ROUND_TRIPS` round trips, which is
 * slow enough for a refusal to come back in time. For a measured estimate, any `Retry-After` is
 * added.
 */
const CLIMB_MS = 200;
const CLIMB_ROUND_TRIPS = 5;

/**
 * Just above a trusted estimate, where a refusal is due, the scale grows more slowly by this share.
 */
const CAUTION = 0.92;

/** One request raises the scale by at most this share, however long ago the last one was sent. */
const MAX_STEP = 0.2;

export class Learner {
  /** The most specific first. */
  readonly #models: LimitModel[] = [new ConcurrencyLimit(), new WindowLimit(), new TokenBucket()];
  #scale = 1;
  #hold = 0;
  /** The last model, the token bucket, sets the pace, and has measured it. */
  #paced = false;
  /** A more specific model has explained the last episode. */
  explained = false;
  /** The requests since the last episode, and when the latest of them left. */
  #sends = 0;
  #lastSentAt = 0;
  #lastBacklog = 0;

  /** The lowest estimate of any model, or `Infinity`. */
  estimate(name: 'rate' | 'concurrency'): number {
    return Math.min(...this.#models.map((model) => model[name] ?? Infinity));
  }

  delay(now: number, evidence: Evidence, demand: Demand): number {
    const scale = this.#scaleFor(evidence, demand);
    return Math.max(...this.#models.map((model) => model.delay(now, evidence, scale, demand)));
  }

  sent(send: Send, evidence: Evidence, demand: Demand): void {
    if (evidence.episode.recoveredAt === Infinity) return;
    for (const model of this.#models) model.sent(send, this.#scaleFor(evidence, demand));
    const { sentAt } = send;
    const { backlog } = demand;
    const { first, recoveredAt, pause, roundTrip } = evidence.episode;
    const trust = Math.min(1, this.#hold / TRUSTED_HOLD);
    const cost = recoveredAt - first.sentAt;
    const elapsed = sentAt - recoveredAt;
    const held = ++this.#sends < this.#hold || elapsed < trust * HOLD_COSTS * cost;
    // If the backlog is not shrinking, it may go on for ever.
    const timeLeft = backlog >= this.#lastBacklog ? Infinity : (backlog * elapsed) / this.#sends;
    if (!held && this.#mayTry(demand) && backlog > 1 && timeLeft > cost * trust * PAYBACK) {
      const step =
        (sentAt - this.#lastSentAt) / (CLIMB_MS + CLIMB_ROUND_TRIPS * roundTrip + (trust && pause));
      this.#scale *= 1 + (1 - (CAUTION * trust) / this.#scale) * Math.min(MAX_STEP, step);
    }
    this.#lastSentAt = sentAt;
    this.#lastBacklog = backlog;
  }

  /** Takes an episode that has just ended. */
  learn(evidence: Evidence): void {
    let hold: number | undefined;
    for (const model of this.#models) {
      const asked = model.learn(evidence, hold !== undefined);
      this.explained = hold !== undefined;
      this.#paced = hold === undefined && !!asked;
      hold ??= asked;
    }
    this.#hold = hold ?? 0;
    this.#scale = 1;
    this.#sends = 0;
    this.#lastSentAt = evidence.episode.recoveredAt;
  }

  /** Whether a refusal is to be expected: while probing, or before any rate has been measured. */
  get expectsRefusal(): boolean {
    return this.#scale > 1 || !this.#paced;
  }

  #scaleFor({ episode }: Evidence, demand: Demand): number {
    return this.#mayTry(demand) && episode.recoveredAt < Infinity ? this.#scale : 1;
  }

  /** A request that cannot be retried never probes above a measured limit. */
  #mayTry({ resendable }: Demand): boolean {
    return resendable || Math.min(this.estimate('rate'), this.estimate('concurrency')) === Infinity;
  }
}
