import { ROUNDING_MS } from './quota.js';
import { CircuitBreaker } from './circuit-breaker.js';
import { looksLikeWindow } from './episode.js';
import { Learner } from './learner.js';
import { SendHistory } from './send-history.js';
import type { FailureCause, Demand, Episode, Evidence, Send } from './types.js';

/**
 * If this many calls fail close together, it is a limit or an outage. A 5% error rate rarely does
 * that.
 */
const CLUSTER = 5;
/** It takes fewer if the server has refused like this before, or answers a retry with 429 too. */
const LIKELY_CLUSTER = 2;
/** On a server that is known to fail at random, it takes this many, nearly all in a row. */
const FLAKY_CLUSTER = 8;

/** Two episodes count as close together if fewer requests than this were accepted between them. */
const SHORT_RUN = 15;
/** If such episodes continue after the rate has fallen by this factor, the failures are random. */
const RANDOM_FAILURE_SLOWDOWN = 3;

/** A call that has failed this often while others succeeded is at fault itself. */
const SUSPECT_FAILURES = 5;

/** After this much idle time, earlier requests say little about the server's present state. */
const IDLE_MS = 2000;

/** An idle route forgets its learned limits once its last refusal is this old. */
const MEMORY_MS = 60_000;

/** A server that may be waiting for a window to end is probed at most this far apart. */
const LONGEST_PROBE_GAP_MS = 15_000;

/** An attempt that the server turned away, or that did not reach it. */
export interface Failure {
  status: number;
  /** The server said that it was a limit. */
  stated: boolean;
  /** A limiter could have answered like this. */
  mayBeLimit: boolean;
  /** The wait that the server asked for, in milliseconds. */
  pause: number;
  offline: boolean;
  /** The request cannot be retried, so one failure is reason enough to slow down. */
  costly: boolean;
  /** How often this call has failed before, probes aside. */
  earlier: number;
}

/**
 * The server's limit or outage, as one or more routes see it. It classifies each failure. A cluster
 * of failures opens the circuit breaker, and once the server recovers, the learner updates its
 * estimates from that episode. An isolated failure is only that call's problem.
 */
export class Bottleneck {
  readonly history = new SendHistory();
  readonly breaker = new CircuitBreaker();
  /** The status with which the server has turned requests away, if it has. */
  status: number | undefined;
  /** When it last did so. */
  failedAt = -Infinity;
  learner = new Learner();
  /** Several routes share it. */
  shared = false;
  #episode: Episode | undefined;
  #mayBeLimit = false;
  /** The highest rate of accepted requests between the latest episodes that came close together. */
  #peakRate = 0;
  /** Its failures have turned out to be random, so it takes more of them to open the breaker. */
  #flaky = false;
  /** Only requests that left from this moment on count towards the next episode. */
  #runFrom = -Infinity;
  #since: number | undefined;

  /** Whether the server seems to be waiting for a window to end, which may take a minute. */
  get mayBeWindow(): boolean {
    const episode = this.#episode;
    return (
      this.#mayBeLimit && !!episode && (episode.since !== undefined || looksLikeWindow(episode))
    );
  }

  /** Whether it has been turned away in the way that a limiter would. */
  get limited(): boolean {
    return !!this.#evidence;
  }

  /** Whether the next probe should be a different call from those that have just failed. */
  get wantsFreshProbe(): boolean {
    return this.breaker.failedProbes > 0 || (this.breaker.open && this.#episode!.repeats);
  }

  /** Whether it has been refused lately enough for that to be worth remembering. */
  isTroubled(now: number): boolean {
    return now - this.failedAt < MEMORY_MS;
  }

  /** To be called when a request arrives and none has been waiting or in flight. */
  resume(now: number): void {
    if (now - Math.max(this.failedAt, this.history.latest?.sentAt ?? now) < IDLE_MS) return;
    // Nobody has probed the outage since, so the server may well be back.
    if (!this.isTroubled(now) || (this.breaker.open && !this.mayBeWindow)) this.forget();
    if (this.breaker.open) return;
    this.#runFrom = now;
    this.#since = undefined;
  }

  forget(): void {
    this.breaker.close();
    this.learner = new Learner();
    this.#peakRate = 0;
    this.#flaky = false;
    this.status = this.#episode = this.#since = undefined;
  }

  /** Ends the episode if a probe has been accepted. Returns the episode if it did. */
  update(now: number): Episode | undefined {
    const probe = this.breaker.open && this.breaker.recovery(now, this.mayBeWindow);
    const episode = this.#episode;
    if (!probe || !episode) return undefined;
    this.breaker.close();
    episode.recoveredAt = probe.sentAt;
    episode.refusedUntil = Math.min(episode.refusedUntil, probe.sentAt);
    this.#runFrom = probe.sentAt;
    this.#since = episode.latest.sentAt;
    const evidence = this.#evidence;
    if (evidence) this.learner.learn(evidence);
    if (evidence && !this.learner.explained && this.#isRandom(episode)) {
      [this.learner, this.#flaky] = [new Learner(), true];
      this.#episode = this.#since = undefined;
    }
    return episode;
  }

  delay(now: number, demand: Demand): number {
    const evidence = this.#evidence;
    const learned = evidence ? this.learner.delay(now, evidence, demand) : -Infinity;
    // A refusal that names no limit may be an outage, whose end a click should not have to wait
    // for.
    const unsure = demand.interactive && this.breaker.down && !this.#episode!.stated;
    if (unsure) return this.breaker.delay(now, false);
    return Math.max(learned, this.breaker.delay(now, learned > -Infinity));
  }

  sent(send: Send, demand: Demand): void {
    const evidence = this.#evidence;
    this.history.add(send);
    this.breaker.sent(send);
    if (evidence) this.learner.sent(send, evidence, demand);
  }

  /** Records a failed attempt, and returns its likely cause. */
  failed(now: number, send: Send, failure: Failure): FailureCause {
    const { status, pause } = failure;
    const familiar = status === this.status;
    // An episode that is over has already been learned from.
    if (!this.breaker.open && send.sentAt < this.#runFrom) return familiar ? 'route' : 'call';
    const failures = this.breaker.open ? [send] : this.#cluster(send, failure, familiar);
    if (!failures) return familiar ? 'unclear' : 'call';

    const episode = this.breaker.open ? this.#episode! : this.#begin(failures[0]!);
    for (const refused of failures) {
      if (refused.sentAt >= episode.latest.sentAt) episode.latest = refused;
      if (this.breaker.isProbe(refused)) continue;
      if (refused.sentAt >= episode.last.sentAt) episode.last = refused;
      if (refused.sentAt < episode.first.sentAt) episode.first = refused;
    }
    episode.run = this.history.accepted.filter(
      ({ sentAt }) => sentAt >= this.#runFrom && sentAt <= episode.last.sentAt,
    );
    episode.refusedUntil = Math.max(
      episode.refusedUntil,
      send.sentAt + Math.max(0, pause - ROUNDING_MS),
    );
    episode.repeats &&= failure.earlier > 0 && !pause && !this.breaker.isProbe(send);
    episode.stated ||= failure.stated;
    episode.pause = Math.max(episode.pause, pause);
    episode.roundTrip = Math.min(episode.roundTrip, now - send.sentAt);
    this.breaker.failed(now, send, pause || (this.mayBeWindow ? LONGEST_PROBE_GAP_MS : 0));
    this.status = status;
    this.#flaky = false;
    this.failedAt = now;
    this.#mayBeLimit = failure.mayBeLimit;
    return 'route';
  }

  /** An outage teaches nothing about limits, so the learner is not shown one. */
  get #evidence(): Evidence | undefined {
    const episode = this.#episode;
    return episode && this.#mayBeLimit ? { accepted: this.history.accepted, episode } : undefined;
  }

  /**
   * Whether the failures are random. Slowing down stops a limit's refusals, but not random ones.
   */
  #isRandom(episode: Episode): boolean {
    const { run, since, latest, pause } = episode;
    const comparable =
      since !== undefined && !pause && run.length < SHORT_RUN && !looksLikeWindow(episode);
    const rate = comparable ? (run.length + 0.5) / (latest.sentAt - since) : 0;
    // A run of one or two is too short to give a rate worth comparing with.
    this.#peakRate = comparable ? Math.max(this.#peakRate, run.length > 2 ? rate : 0) : 0;
    return rate * RANDOM_FAILURE_SLOWDOWN < this.#peakRate;
  }

  #cluster(send: Send, failure: Failure, familiar: boolean): Send[] | undefined {
    if (failure.pause || failure.offline) return [send];
    if (failure.earlier >= SUSPECT_FAILURES) return undefined;
    const expected = familiar && (failure.costly || this.learner.expectsRefusal);
    const likely = familiar || (failure.stated && failure.earlier > 0);
    const failures = this.#flaky
      ? this.history.cluster(send, FLAKY_CLUSTER, FLAKY_CLUSTER + 1)
      : this.history.cluster(send, expected ? 1 : likely ? LIKELY_CLUSTER : CLUSTER);
    return failures?.filter(({ sentAt }) => sentAt >= this.#runFrom);
  }

  #begin(first: Send): Episode {
    const previous = this.#episode;
    // The probe that seemed to end the last episode was refused after all, so that episode
    // continues.
    if (previous && first.sentAt === previous.recoveredAt) {
      previous.recoveredAt = Infinity;
      this.#runFrom = previous.run[0]?.sentAt ?? first.sentAt;
      return previous;
    }
    return (this.#episode = {
      first,
      last: first,
      latest: first,
      run: [],
      since: this.#since,
      refusedUntil: first.sentAt,
      recoveredAt: Infinity,
      repeats: true,
      stated: false,
      pause: 0,
      roundTrip: Infinity,
    });
  }
}
