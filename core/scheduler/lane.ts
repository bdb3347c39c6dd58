import { OutageError } from '../async/errors.js';
import { onAbort } from '../async/on-abort.js';
import type { Quota } from '../limits/quota.js';
import type { FailureCause, Send } from '../limits/types.js';
import { ABSENT } from '../queue/ranking.js';
import type { Clock } from '../timing/clock.js';
import type { Answer } from './answer.js';
import type { Call } from './call.js';
import { Dispatcher, type SharedLimits } from './dispatcher.js';
import { Bursts, FEW } from './fair-line.js';
import { noCounts } from './metrics.js';
import { isOffline } from './network.js';
import { Pauses } from './pauses.js';
import type { Rules } from './policies.js';
import { RouteTable } from './route-table.js';
import { Route, type Ticket } from './route.js';
import { SharedBottlenecks } from './shared-bottlenecks.js';
import type { LaneStats } from './types.js';

const DEFAULT_OUTAGE_TIMEOUT_MS = 30_000;

/** A server that may be waiting for a window to end is given this much longer. */
const WINDOW_GRACE_MS = 60_000;

/** What a lane needs from whoever keeps it. */
export interface LaneHost {
  readonly clock: Clock;
  onPause(lane: Lane, route: Route): void;
  onIdle(lane: Lane): void;
}

/** How a lane classifies an answer, given what it knows of the route. */
export interface Classification {
  /** `refused`: turned away by a limit. `failed`: any other answer that is worth a retry. */
  outcome: 'ok' | 'refused' | 'failed';
  cause?: FailureCause;
  /** The attempt was a probe of a server that was accepting nothing. */
  probe?: boolean;
  /** Set if the route has now been down for too long to wait for. */
  outage?: OutageError;
}

/**
 * The routes of one origin or one policy's `match`: puts calls in their lines, and takes their
 * answers.
 */
export class Lane {
  readonly name: string;
  readonly counts = noCounts();
  readonly dispatcher: Dispatcher;
  /** When a request last ended here. */
  usedAt: number;
  /** How many of its requests wait for a policy's `renew`. */
  renewing = 0;
  readonly #host: LaneHost;
  readonly #quotas = new Map<string, Quota>();
  readonly #table = new RouteTable<Route>(
    (pattern, writes) => new Route(pattern, writes, this.#quotas),
    (route) => this.#isDisposable(route),
  );
  readonly #bottlenecks = new SharedBottlenecks(this.#table.routes);
  readonly #bursts: Bursts;
  readonly #pauses: Pauses;

  constructor(name: string, host: LaneHost, sharedLimits: SharedLimits) {
    this.name = name;
    this.usedAt = host.clock.now();
    this.#host = host;
    this.#bursts = new Bursts(host.clock);
    this.dispatcher = new Dispatcher(host.clock, sharedLimits, this.#bottlenecks);
    this.#pauses = new Pauses(name, host.clock, this.dispatcher);
  }

  get idle(): boolean {
    return !this.counts.waiting && !this.counts.running;
  }

  get paused(): boolean {
    const now = this.#host.clock.now();
    return [...this.#table.routes].some(({ pausedUntil }) => pausedUntil > now);
  }

  get stats(): LaneStats {
    const now = this.#host.clock.now();
    const routes = [...this.#table.routes].map((route) =>
      route.stats(now, this.#host.clock.date()),
    );
    const lowest = (name: 'rate' | 'concurrency'): number =>
      Math.min(this.dispatcher.sharedLimits[name], ...routes.map((route) => route[name]));
    const states = routes.map(({ state }) => state);
    return {
      ...this.counts,
      name: this.name,
      state: states.includes('down') ? 'down' : states.includes('paused') ? 'paused' : 'open',
      rate: lowest('rate'),
      concurrency: lowest('concurrency'),
      statedRate: this.dispatcher.sharedLimits.rate,
      renewing: this.renewing,
      routes,
    };
  }

  /** A call's ticket: the one that it had, unless that was for another lane. */
  ticketFor(call: Call, rules: Rules, earlier: Ticket | undefined): Ticket {
    const { maxWait = rules.maxWait, retries = rules.retries, media } = call.work.options;
    if (earlier && this.#table.routes.has(earlier.route)) {
      return Object.assign(earlier, { maxWait, retries });
    }
    const now = this.#host.clock.now();
    // Pictures are one route, so that their priorities alone decide what loads first.
    const { route, foldsNames } = this.#table.find(media ? '' : call.work.target.path, call.writes);
    if (foldsNames) route.pausedName ??= '';
    // A policy has moved the call to this lane, and the server's wait goes with it.
    if (earlier && earlier.route.pausedUntil > now)
      this.#pause(route, earlier.route.pausedUntil, now);
    const burst = this.#bursts.join(route, () => this.dispatcher.round);
    if (route.idle && burst.size <= FEW) this.#bottlenecks.clicked(route);
    if (this.#bottlenecks.membersOf(route).every(({ idle }) => idle)) route.bottleneck.resume(now);
    return {
      priority: call.priority,
      order: route.line.orderFor(call.id, burst, call.writes || !!media),
      place: ABSENT,
      previous: undefined,
      next: undefined,
      burst,
      since: NaN,
      call,
      route,
      maxWait,
      retries,
      failures: 0,
      tried: false,
      settle: undefined,
      slots: undefined,
      refund: undefined,
    };
  }

  /** Waits in line until one attempt may be sent. Resolves with nothing after a `requeueAll`. */
  enter(ticket: Ticket): Promise<Send | undefined> {
    const { signal } = ticket.call;
    const now = this.#host.clock.now();
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.#pauses.admit(ticket, now);
      this.dispatcher.add(ticket, now);
      this.counts.waiting++;
      const unwatch = onAbort(signal, () => this.dispatcher.dismiss(ticket, signal.reason));
      ticket.settle = (outcome) => {
        unwatch();
        if ('error' in outcome) reject(outcome.error);
        else resolve(outcome.send);
        if (outcome.send) this.counts.running++;
        this.#left('waiting');
      };
    });
  }

  /** Counts a request as waiting here while it is out of line, as in a backoff. */
  async park<T>(until: Promise<T>): Promise<T> {
    this.counts.waiting++;
    try {
      return await until;
    } finally {
      this.counts.waiting--;
    }
  }

  /** Not called for an attempt that was aborted before its answer. */
  answered(ticket: Ticket, send: Send, answer: Answer, rules: Rules): Classification {
    const { route, call } = ticket;
    const { status, kind, pause } = answer;
    // A picture fails without a status, and mostly for its own reasons.
    if (call.work.options.media && !status) return { outcome: 'failed' };
    const now = this.#host.clock.now();
    const offline = !status && isOffline();
    route.answered(now, send, ticket, answer);
    this.dispatcher.answered(now, offline);
    if (pause && this.#pauses.holdsForRoute(ticket, pause)) this.#pause(route, now + pause, now);
    if (send.state !== 'failed') {
      this.#bottlenecks.succeeded(route, send);
      this.dispatcher.update(route, now);
      return { outcome: kind === 'final' ? 'ok' : 'failed' };
    }

    this.#bottlenecks.failed(now, route, send, status);
    if (pause && route.pausedUntil > now) {
      for (const other of this.#bottlenecks.scopeOfPause(route))
        this.#pause(other, route.pausedUntil, now);
    }
    const { breaker } = route.bottleneck;
    const probe = breaker.isProbe(send);
    let cause = route.failed(now, send, ticket, answer, offline);
    // A backlog on another route may have taken the last token of a limit that the two share.
    if (cause === 'call' && kind === 'refused' && !pause && this.#hasLimitedBacklog(route, status))
      cause = 'unclear';
    if (!probe) ticket.failures++;
    const limited = cause !== 'call' && answer.mayBeLimit && !route.down;
    const outcome = kind === 'refused' || limited ? 'refused' : 'failed';
    return { outcome, cause, probe, outage: this.#giveUp(ticket, answer, rules.outageTimeout) };
  }

  /** To be called once for every attempt that has left the line. */
  release(ticket: Ticket, send: Send): void {
    this.dispatcher.release(ticket, send);
    this.#left('running');
  }

  /** Takes on a pause that another tab was told of. */
  pause(pattern: string, writes: boolean, until: number): void {
    this.#pauses.extend(this.#table.find(pattern, writes).route, until, this.#host.clock.now());
  }

  /** A quota belongs to the user who has just signed out, whereas a pause may be the address's. */
  forgetQuotas(): void {
    this.#quotas.clear();
    for (const { quotas } of this.#table.routes) quotas.clear();
  }

  /** Pauses a route, and has the other tabs told. */
  #pause(route: Route, until: number, now: number): void {
    if (this.#pauses.extend(route, until, now)) this.#host.onPause(this, route);
  }

  /**
   * Fails the requests that have waited through an outage. Latecomers and later calls try afresh,
   * and those with a `maxWait` of `Infinity` wait on.
   */
  #giveUp(probe: Ticket, { kind }: Answer, stated: number | undefined): OutageError | undefined {
    const { route } = probe;
    const { bottleneck } = route;
    const mayBeWindow = kind === 'refused' || (bottleneck.mayBeWindow && !stated);
    const timeout = (stated ?? DEFAULT_OUTAGE_TIMEOUT_MS) + (mayBeWindow ? WINDOW_GRACE_MS : 0);
    if (!bottleneck.breaker.down || bottleneck.breaker.openFor < timeout) return undefined;
    const lateFrom = this.#host.clock.now() - timeout / 2;
    const error = new OutageError(this.name, route.pattern, timeout);
    const stays = ({ call }: Ticket): boolean => call.work.options.maxWait === Infinity;
    const waiting = this.#bottlenecks.membersOf(route).flatMap(({ line }) => line.all);
    for (const ticket of waiting) {
      const isLate = !ticket.tried && ticket.since > lateFrom;
      if (!stays(ticket) && !isLate) this.dispatcher.dismiss(ticket, error);
    }
    if (stays(probe)) return undefined;
    // Starting afresh would send a whole window of those that stay into the outage.
    if (!waiting.some(stays)) bottleneck.forget();
    return error;
  }

  /** Whether another route has requests waiting, and has been refused with this status too. */
  #hasLimitedBacklog(route: Route, status: number): boolean {
    return [...this.dispatcher.busy].some(
      (other) => other !== route && other.bottleneck.status === status,
    );
  }

  #isDisposable(route: Route): boolean {
    if (!route.idle) return false;
    const now = this.#host.clock.now();
    const disposable = route.pausedUntil <= now && !route.bottleneck.isTroubled(now);
    if (disposable) route.quotas.clear();
    return disposable;
  }

  #left(state: 'waiting' | 'running'): void {
    this.counts[state]--;
    if (!this.idle) return;
    this.usedAt = this.#host.clock.now();
    this.#host.onIdle(this);
  }
}
