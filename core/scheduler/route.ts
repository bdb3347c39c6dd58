import { Bottleneck } from '../limits/bottleneck.js';
import type { Quota } from '../limits/quota.js';
import { Quotas } from '../limits/quotas.js';
import { SlowStart, type Start } from '../limits/slow-start.js';
import type { FailureCause, Demand, Send } from '../limits/types.js';
import { longestWait, type Answer } from './answer.js';
import { FairLine } from './fair-line.js';
import { isInteractive, isUpload, type Ticket as TicketOn } from './ticket.js';
import type { RouteStats } from './types.js';

/** The reads that are in flight before anything is known. */
const READ_WINDOW = 40;

/**
 * Fewer start together where a refused write may be lost, or more pictures would slow those in
 * view.
 */
const CAUTIOUS_WINDOW = 16;

/** A longer burst takes several round trips anyway, so it can afford to start cautiously too. */
const LONG_BURST = 120;

/**
 * Fewer routes than this are paced apart even behind one limit. That costs a few refusals, whereas
 * pacing two routes together that have limits of their own would hold the faster to the slower's
 * rate.
 */
export const MANY_ROUTES = 4;

/** A wait longer than this is a lockout, and says nothing about the rate that the server allows. */
const LOCKOUT_MS = 65_000;

export type Ticket = TicketOn<Route>;

/** What a route needs to know of the others in its lane. */
export interface Neighbours {
  /** The routes that have requests waiting. */
  readonly busy: ReadonlySet<Route>;
  /** A stated concurrency is used in full from the start. */
  readonly sharedLimits: { concurrency: number };
}

/** One endpoint, such as the reads of `/orders/:id`: its line, and all that holds it back. */
export class Route {
  readonly pattern: string;
  readonly writes: boolean;
  readonly line = new FairLine<Ticket>();
  readonly quotas: Quotas;
  /** Its own, until it turns out to share one with other routes. */
  bottleneck = new Bottleneck();
  running = 0;
  /** The end of the wait that the server asked for, and when it last asked. */
  pausedUntil = -Infinity;
  pausedAt = -Infinity;
  /**
   * Set once names have been folded into it, which may be different endpoints: the last path to be
   * told to wait.
   */
  pausedName: string | undefined;
  readonly #slowStart = new SlowStart();
  /** Its last refusal said that the request was not processed, so even a POST survives one. */
  #refusesSafely = false;

  constructor(pattern: string, writes: boolean, sharedQuotas: Map<string, Quota>) {
    this.pattern = pattern;
    this.writes = writes;
    this.quotas = new Quotas(sharedQuotas);
  }

  get idle(): boolean {
    return !this.running && !this.line.size;
  }

  /** The request that has waited longest, unless that would take a write out of its order. */
  get longestWaiting(): Ticket {
    const { first, oldest } = this.line;
    return this.#keepsOrder && oldest!.priority === first!.priority ? first! : oldest!;
  }

  /** The latest call that has not been sent yet, likewise. */
  get newestUntried(): Ticket | undefined {
    return this.#keepsOrder ? undefined : this.line.all.findLast(({ tried }) => !tried);
  }

  /** Writes give up their order only as probes, where the first in line may be what is broken. */
  get #keepsOrder(): boolean {
    return this.writes && (!this.bottleneck.breaker.down || this.#refusesSafely);
  }

  /** Nothing gets through, and no limit seems to be the cause. */
  get down(): boolean {
    const { breaker, mayBeWindow } = this.bottleneck;
    return breaker.down && !this.#refusesSafely && !mayBeWindow;
  }

  /** `date` is `now` in epoch milliseconds. */
  stats(now: number, date: number): RouteStats {
    const { bottleneck, down } = this;
    const rate = bottleneck.learner.estimate('rate');
    const concurrency = bottleneck.learner.estimate('concurrency');
    const probing = bottleneck.limited && !down;
    const [reason, time] = this.#hold(now) ?? [];
    return {
      pattern: this.pattern,
      writes: this.writes,
      waiting: this.line.size,
      running: this.running,
      state: reason === 'pause' ? 'paused' : down ? 'down' : 'open',
      limit: Math.min(rate, concurrency) < Infinity ? 'found' : probing ? 'probing' : 'none',
      hold: reason && { reason, until: time && date + time },
      rate,
      concurrency,
    };
  }

  /** Milliseconds until a request may leave, should no other request end first. */
  delay(now: number, ticket: Ticket, { busy, sharedLimits }: Neighbours): number {
    const demand = this.#demand(ticket, busy);
    const start = this.#start(ticket, sharedLimits.concurrency);
    let delay = Math.max(
      this.pausedUntil - now,
      this.bottleneck.delay(now, demand),
      this.#slowStart.delay(now, start),
    );
    for (const quota of this.quotas.all) {
      const backlog = waitingIn(busy, (route) => route.quotas.has(quota));
      delay = Math.max(
        delay,
        quota.delay(now, { ...demand, backlog }, longestWait(ticket.maxWait)),
      );
    }
    return delay;
  }

  /** To be called before the ticket leaves the line. */
  send(now: number, ticket: Ticket, { busy, sharedLimits }: Neighbours): Send {
    const send: Send = {
      callId: ticket.call.id,
      route: this,
      sentAt: now,
      endedAt: Infinity,
      state: 'unanswered',
    };
    this.running++;
    ticket.tried = true;
    this.#slowStart.sent(send, this.#start(ticket, sharedLimits.concurrency));
    this.quotas.sent(send);
    this.bottleneck.sent(send, this.#demand(ticket, busy));
    return send;
  }

  /** Takes note of an answer, but draws no conclusion from a failure yet. */
  answered(now: number, send: Send, ticket: Ticket, answer: Answer): void {
    const { kind } = answer;
    const turnedAway = kind === 'refused' || kind === 'unavailable';
    send.state = turnedAway ? 'failed' : 'answered';
    this.quotas.ended(now, send, answer.quotas, kind === 'refused');
    if (turnedAway) {
      send.endedAt = now;
      this.bottleneck.history.failed(send);
      this.#refusesSafely = answer.unprocessed;
    } else if (kind === 'final') {
      this.#slowStart.succeeded(now, send, this.#survivesRefusal(ticket) ? 1 : 0.5);
    }
  }

  /** Acts on a failure, and returns its likely cause. */
  failed(now: number, send: Send, ticket: Ticket, answer: Answer, offline: boolean): FailureCause {
    const { status, kind, mayBeLimit, pause, quotas } = answer;
    // With a pause and no other call to compare it to, a call is simply retried.
    const alone = pause > 0 && this.running + this.line.size === 1;
    if (pause && this.pausedUntil <= now) return 'call';
    // The headers say what the limit is, so there is nothing to learn.
    if (pause > LOCKOUT_MS || (pause && quotas.some(({ remaining }) => !remaining)))
      return alone ? 'call' : 'route';
    const cause = this.bottleneck.failed(now, send, {
      status,
      stated: kind === 'refused',
      mayBeLimit: mayBeLimit && !offline,
      pause,
      offline,
      costly: !this.#survivesRefusal(ticket),
      earlier: ticket.failures,
    });
    return alone ? 'call' : cause;
  }

  /** To be called once for every attempt, when its body is in or it has been abandoned. */
  ended(now: number, send: Send): void {
    send.endedAt = Math.min(send.endedAt, now);
    this.running--;
    this.#slowStart.ended(send);
    this.quotas.ended(now, send);
  }

  /** Why the route is sending nothing, and for how much longer. */
  #hold(now: number): [NonNullable<RouteStats['hold']>['reason'], number?] | undefined {
    const { first, size } = this.line;
    if (this.pausedUntil > now) return ['pause', this.pausedUntil - now];
    if (this.down) return ['outage'];
    if (!first) return undefined;
    const quota = Math.max(0, ...[...this.quotas.all].map((each) => each.untilReset(now, size)));
    if (quota) return ['quota', quota];
    const { breaker, mayBeWindow, learner } = this.bottleneck;
    if (breaker.open) return breaker.down && mayBeWindow ? ['window'] : undefined;
    const delay = this.bottleneck.delay(now, this.#demand(first, new Set([this])));
    // A longer wait than a few turns of the pace is for the next window.
    return delay > 500 && delay * learner.estimate('rate') > 3000 ? ['window', delay] : undefined;
  }

  #survivesRefusal({ call, retries }: Ticket): boolean {
    return retries > 0 && (call.repeatable || (this.#refusesSafely && !call.work.once));
  }

  #start(ticket: Ticket, stated: number): Start {
    const { size, routes } = ticket.burst;
    const { media } = ticket.call.work.options;
    const spread = size > LONG_BURST && stated === Infinity;
    const uploading = isUpload(ticket);
    const window = this.writes || media || spread ? CAUTIOUS_WINDOW : READ_WINDOW;
    // A page's ordinary handful leaves at once, however many routes it is spread over.
    const ordinary = size <= window && !media && (!uploading || isInteractive(ticket));
    // Many routes may well be behind one limit, so together they start as cautiously as one.
    const share = routes.size < MANY_ROUTES ? 1 : routes.get(this)! / size;
    return { window: ordinary || stated < Infinity ? Infinity : window * share, spread, uploading };
  }

  #demand(ticket: Ticket, busy: Neighbours['busy']): Demand {
    const { bottleneck } = this;
    return {
      interactive: isInteractive(ticket),
      resendable: this.#survivesRefusal(ticket),
      backlog: bottleneck.shared
        ? waitingIn(busy, (route) => route.bottleneck === bottleneck)
        : this.line.size,
    };
  }
}

function waitingIn(routes: Iterable<Route>, counts: (route: Route) => boolean): number {
  let waiting = 0;
  for (const route of routes) if (counts(route)) waiting += route.line.size;
  return waiting;
}
