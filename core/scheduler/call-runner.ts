import { abortable } from '../async/abortable.js';
import { OutageError, RetryLaterError } from '../async/errors.js';
import type { Send } from '../limits/types.js';
import { backoff } from '../retry/backoff.js';
import type { Clock } from '../timing/clock.js';
import { readAnswer, type Answer } from './answer.js';
import { Attempt, IS_PROGRESSING, type ProgressOptions } from './attempt.js';
import type { Call } from './call.js';
import { decide, type CallState, type Decision } from './decide.js';
import type { Lane, Classification } from './lane.js';
import type { Lanes } from './lanes.js';
import type { Metrics } from './metrics.js';
import type { Policies, Rules } from './policies.js';
import type { Ticket } from './route.js';
import type { TrafficEvent } from './types.js';
import type { Turn } from './turn.js';

/** How long a slot is held for a policy's `headers` function: reading a token, not renewing one. */
const HEADERS_GRACE_MS = 50;

/**
 * Headers that were slow to come are asked for again if they have then waited this long in line.
 */
const HEADERS_FRESH_MS = 5000;

/** A call that waits in line for long may outlive several tokens, but not for ever. */
const MAX_RENEWALS = 5;

/** The parts of the scheduler that every call passes through. */
export interface Services {
  clock: Clock;
  random: () => number;
  policies: Policies;
  lanes: Lanes;
  metrics: Metrics;
}

/** Takes one call through its lane, attempt by attempt, until there is a result for its callers. */
export class CallRunner<T> {
  readonly #call: Call<T>;
  readonly #services: Services;
  readonly #turn: Turn | undefined;
  /** Looked up anew for each attempt, since policies may change. */
  #rules!: Rules;
  #lane!: Lane;
  #ticket: Ticket | undefined;
  /** Frees the slot of the attempt that is out. */
  #release: (() => void) | undefined;
  /** The last attempt that got a response, and the first of a write that may have been applied. */
  #answered: Attempt<T> | undefined;
  #unknown: Attempt<T> | undefined;
  #attempts = 0;
  #failures = 0;
  #requeues = 0;
  #renewals = 0;

  constructor(call: Call<T>, services: Services, turn: Turn | undefined) {
    this.#call = call;
    this.#services = services;
    this.#turn = turn;
  }

  /**
   * A request's path: wait for earlier writes, wait in line, send, and decide whether to go again.
   */
  async run(): Promise<T> {
    let result: Attempt<T> | undefined;
    try {
      const ready = this.#turn?.ready;
      if (ready) await this.#park((done) => void ready.then(done));
      while (!result) {
        const { send, headers } = await this.#admit();
        const attempt = this.#begin(send, headers);
        const answer = await this.#send(attempt);
        const classification = this.#lane.answered(this.#ticket!, send, answer, this.#rules);
        this.#record('answered', classification.outcome, answer.status);
        const renewed = this.#renew(attempt);
        const callState = this.#callState(attempt, classification, !!renewed && (await renewed));
        const decision = decide(answer, callState);
        result =
          decision === 'deliver'
            ? attempt
            : await this.#prepareNextAttempt(attempt, answer, classification, decision);
      }
      // A read that ends in a network error gets any response that it had before.
      if (!result.status && !this.#call.writes && this.#answered) {
        result.stopTimer();
        result = this.#answered;
      }
    } catch (error) {
      // So does a call that we give up on. A write is never told "refused" if it may have been
      // applied.
      const givenUp = error instanceof OutageError || error instanceof RetryLaterError;
      if (givenUp) result = this.#unknown ?? this.#answered;
      if (!result) throw error;
    } finally {
      this.#finish(result);
    }
    return result.result();
  }

  /** Waits for its turn to be sent, and for the policy's headers. */
  async #admit(): Promise<{ send: Send; headers?: Headers }> {
    const call = this.#call;
    const { clock } = this.#services;
    const { resolveHeaders, renewer } = call.work;
    let headers: Headers | undefined;
    let resolvedAt = 0;
    for (;;) {
      const lane = this.#findLane();
      const renewal = call.urgent ? undefined : renewer?.pending(call, this.#rules);
      if (renewal) {
        await this.#awaitRenewal(renewal);
        continue;
      }
      const ticket = (this.#ticket = lane.ticketFor(call, this.#rules, this.#ticket));
      const entered = lane.enter(ticket);
      this.#record('queued');
      const send = await entered;
      if (!send || clock.now() - resolvedAt > HEADERS_FRESH_MS) headers = undefined;
      if (!send) continue;
      const sources = this.#rules.headers;
      if (headers || !resolveHeaders || !sources.length) return { send, headers };

      const resolved = abortable(resolveHeaders(sources), call.signal);
      headers = await withinGrace(resolved, clock);
      if (headers) return { send, headers };
      // A token is being fetched, perhaps through this very lane. Give way, and queue again.
      lane.release(ticket, send);
      headers = await lane.park(resolved);
      resolvedAt = clock.now();
      ticket.refund?.();
    }
  }

  #begin(send: Send, headers: Headers | undefined): Attempt<T> {
    const { signal, priority, keepalive, work } = this.#call;
    const { timeout = this.#rules.timeout } = work.options;
    const isProgressing = (work.options as ProgressOptions)[IS_PROGRESSING];
    const [lane, ticket] = [this.#lane, this.#ticket!];
    this.#release = () => lane.release(ticket, send);
    const options = { signal, timeout, isProgressing, priority, keepalive, headers };
    return new Attempt(this.#services.clock, options);
  }

  async #send(attempt: Attempt<T>): Promise<Answer> {
    const call = this.#call;
    const { signal } = call;
    const report = await attempt.run(() => {
      signal.throwIfAborted();
      call.urgent = false;
      this.#record('sent');
      call.announceSend(++this.#attempts);
      this.#turn?.sent(this.#attempts);
      return call.work.perform(attempt);
    });
    this.#turn?.answered();
    if (signal.aborted) attempt.download?.discard();
    signal.throwIfAborted();
    return readAnswer(report, this.#rules.refusals, this.#services.clock.date());
  }

  /**
   * After a 401 that the policy's `renew` may mend, resolves to whether there are new credentials.
   */
  #renew(attempt: Attempt<T>): Promise<boolean> | undefined {
    const call = this.#call;
    if (this.#renewals >= MAX_RENEWALS) return undefined;
    const renewal = call.work.renewer?.answered(call, this.#rules, attempt, this.#renewals > 0);
    if (!renewal) return undefined;
    this.#renewals++;
    // The renewal may need this very slot.
    attempt.stopTimer();
    this.#free();
    return this.#awaitRenewal(renewal);
  }

  async #awaitRenewal<V>(renewal: Promise<V>): Promise<V> {
    const lane = this.#lane;
    lane.renewing++;
    return lane.park(abortable(renewal, this.#call.signal)).finally(() => lane.renewing--);
  }

  #free(): void {
    this.#release?.();
    this.#release = undefined;
  }

  #callState(attempt: Attempt<T>, { cause }: Classification, renewed: boolean): CallState {
    const { repeatable, work } = this.#call;
    const { retries, maxWait } = this.#ticket!;
    const declined = attempt.threw && retries > 0 && attempt.mayRetry?.() === false;
    return {
      retries,
      maxWait,
      repeatable,
      once: !!(work.once || this.#turn?.passed) || declined,
      keyed: !!work.keyed,
      mayBeApplied: !!this.#unknown,
      cause,
      renewed,
      failures: this.#failures,
      requeues: this.#requeues,
    };
  }

  /**
   * Carries out a decision not to deliver an attempt. Gives another one if that is to be delivered.
   */
  async #prepareNextAttempt(
    attempt: Attempt<T>,
    answer: Answer,
    classification: Classification,
    decision: Exclude<Decision, 'deliver'>,
  ): Promise<Attempt<T> | undefined> {
    this.#setAside(attempt, answer);
    if (decision === 'deliver-earlier') return this.#unknown;
    if (classification.outage) throw classification.outage;
    if (decision === 'retry') this.#failures++;
    else if (!classification.probe) this.#requeues++;
    if (decision === 'requeue') return undefined;

    const { clock, random } = this.#services;
    const delay = Math.max(answer.pause, backoff(this.#failures || 1, random));
    this.#record('backoff');
    await this.#park((done) => clock.after(delay, done));
    return undefined;
  }

  /** Frees a failed attempt's slot, and keeps it for as long as it may still become the result. */
  #setAside(attempt: Attempt<T>, { kind, status }: Answer): void {
    attempt.stopTimer();
    this.#free();
    if (this.#call.writes && (kind === 'unavailable' || kind === 'error'))
      this.#unknown ??= attempt;
    if (!status) return;
    if (this.#answered !== this.#unknown) this.#answered?.download?.discard();
    this.#answered = attempt;
  }

  /** Frees the slot once the body is in, and lets go of the responses that nobody gets. */
  #finish(result: Attempt<T> | undefined): void {
    for (const other of [this.#answered, this.#unknown]) {
      if (other !== result) other?.download?.discard();
    }
    this.#turn?.end();
    void Promise.resolve(result?.follow()).then((arrived) => {
      const { status = 0, threw } = result ?? {};
      const ok = arrived && !threw && status < 400;
      this.#free();
      this.#record('done', ok ? 'ok' : this.#call.signal.aborted ? 'aborted' : 'failed', status);
    });
  }

  #findLane(): Lane {
    const { policies, lanes } = this.#services;
    const { target, options } = this.#call.work;
    this.#rules = policies.rulesFor(target, options.media);
    return (this.#lane = lanes.get(this.#rules));
  }

  /** Waits outside the line, but counts as waiting in the lane. */
  #park(start: Parameters<Call['wait']>[0]): Promise<void> {
    return this.#findLane().park(this.#call.wait(start));
  }

  #record(type: TrafficEvent['type'], outcome?: TrafficEvent['outcome'], status?: number): void {
    this.#services.metrics.record(
      type,
      this.#call,
      this.#lane,
      outcome,
      status,
      this.#ticket?.route.pattern,
    );
  }
}

/** The headers, unless they are slow to come or fail. */
function withinGrace(resolved: Promise<Headers>, clock: Clock): Promise<Headers | undefined> {
  return new Promise((resolve) => {
    const giveUp = (): void => resolve(undefined);
    const stopTimer = clock.after(HEADERS_GRACE_MS, giveUp);
    void resolved.then(resolve, giveUp).finally(stopTimer);
  });
}
