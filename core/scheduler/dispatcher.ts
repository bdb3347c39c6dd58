import { QueueFullError } from '../async/errors.js';
import type { Slots } from '../limits/slots.js';
import type { StatedRate } from '../limits/stated-rate.js';
import type { Send } from '../limits/types.js';
import { precedes } from '../queue/ranking.js';
import type { Clock } from '../timing/clock.js';
import { roundOf } from './fair-line.js';
import { Connections, isOffline } from './network.js';
import { page } from './page.js';
import type { Route, Ticket } from './route.js';
import type { SharedBottlenecks } from './shared-bottlenecks.js';
import { isInteractive, isUpload, type Outcome } from './ticket.js';

/** The most requests that may wait on one route. */
const MAX_WAITING = 1_000_000;

/** Against starvation, every tenth send may go to a request that has waited five seconds. */
const OLDEST_TURN = 10;
const STARVED_MS = 5000;

/**
 * A route leaves one of the page's slots free for every four that it holds, so a hung one blocks no
 * other.
 */
const HELD_PER_SPARE = 4;

/**
 * Offline, a request that cannot be repeated waits for the network for this long before it is
 * tried.
 */
const OFFLINE_WAIT_MS = 30_000;

/** The limits that a lane may share with others. */
export interface SharedLimits {
  /** The requests that the whole page has in flight. */
  pageSlots: Slots;
  /** What policies state, and the same as figures, which are `Infinity` where there is none. */
  slots?: Slots;
  statedRate?: StatedRate;
  concurrency: number;
  rate: number;
}

/**
 * Sends a lane's waiting requests: again and again, the first in line among those that nothing
 * holds back. A route that must wait is passed over, so it holds up no other. There is one timer,
 * and none while nothing waits.
 */
export class Dispatcher {
  sharedLimits: SharedLimits;
  /** The routes that have requests waiting. */
  readonly busy = new Set<Route>();
  readonly #clock: Clock;
  readonly #bottlenecks: SharedBottlenecks;
  readonly #connections = new Connections();
  #running = 0;
  #sent = 0;
  #lastRound = 0;
  /** Since when requests have failed while the browser says that it has no network. */
  #offlineAt: number | undefined;
  #stopTimer: (() => void) | undefined;
  #scheduled = false;

  constructor(clock: Clock, sharedLimits: SharedLimits, bottlenecks: SharedBottlenecks) {
    this.#clock = clock;
    this.sharedLimits = sharedLimits;
    this.#bottlenecks = bottlenecks;
  }

  /** The round that the slowest backlog has reached. */
  get round(): number {
    let round = Infinity;
    for (const { line } of this.busy) round = Math.min(round, roundOf(line.first!) || round);
    return round < Infinity ? round : this.#lastRound;
  }

  add(ticket: Ticket, now: number): void {
    const { call, route } = ticket;
    if (route.line.size >= MAX_WAITING) throw new QueueFullError(MAX_WAITING);
    const priority = (): number => (call.urgent ? Infinity : call.priority);
    ticket.priority = priority();
    route.line.add(ticket, Number.isNaN(ticket.since));
    ticket.since = now;
    call.onChange = () => {
      route.line.move(ticket, priority());
      this.#advanceSoon();
    };
    this.busy.add(route);
    this.#advanceSoon();
  }

  dismiss(ticket: Ticket, error: unknown): void {
    this.#remove(ticket, { error });
    this.#advanceSoon();
  }

  /** Sends everybody in line back to ask again, in order, because the policies have changed. */
  requeueAll(): void {
    const tickets = [...this.busy].flatMap(({ line }) => line.all);
    for (const ticket of tickets.sort((a, b) => a.call.id - b.call.id)) this.#remove(ticket, {});
    this.#advanceSoon();
  }

  answered(now: number, offline: boolean): void {
    this.#offlineAt = offline ? (this.#offlineAt ?? now) : undefined;
    if (offline) page.onOnline.add(this.#onOnline);
    this.#advanceSoon();
  }

  /** Ends a route's episode of refusals if its probe has been accepted. */
  update(route: Route, now: number): void {
    const episode = route.bottleneck.update(now);
    if (episode) this.#bottlenecks.review(route, episode);
  }

  release(ticket: Ticket, send: Send): void {
    ticket.route.ended(this.#clock.now(), send);
    this.#running--;
    if (isUpload(ticket)) this.#connections.uploads--;
    if (this.busy.size) this.#connections.learn(ticket.call.work.target.url);
    this.sharedLimits.pageSlots.free();
    ticket.slots?.free();
    this.#advanceSoon();
  }

  readonly #onOnline = (): void => {
    for (const { bottleneck } of this.busy) bottleneck.breaker.probeNow();
    this.#advanceSoon();
  };

  /** A microtask later, so that all the requests of one tick are ranked before any leaves. */
  #advanceSoon(): void {
    if (this.#scheduled || !(this.busy.size || this.#stopTimer)) return;
    this.#scheduled = true;
    queueMicrotask(this.#advance);
  }

  readonly #advance = (): void => {
    this.#scheduled = false;
    this.#stopTimer?.();
    this.#stopTimer = undefined;
    while (this.busy.size) {
      const now = this.#clock.now();
      for (const route of this.busy) this.update(route, now);
      const [ticket, routeDelay] = this.#choose(now);
      const delay = ticket ? this.#statedDelay(ticket) : Infinity;
      if (ticket && delay <= 0) this.#send(ticket, now);
      else {
        const soonest = Math.min(routeDelay, delay);
        if (soonest < Infinity)
          this.#stopTimer = this.#clock.after(Math.ceil(soonest), this.#advance);
        return;
      }
    }
    page.onOnline.delete(this.#onOnline);
  };

  /** The request to send next, if any may leave, and how soon another may. */
  #choose(now: number): [Ticket | undefined, number] {
    let best: Ticket | undefined;
    let soonest = Infinity;
    for (const { line } of this.busy) {
      const ticket = line.first!;
      if (best && precedes(best, ticket)) continue;
      const delay = this.#delay(ticket, now);
      if (delay > 0) soonest = Math.min(soonest, delay);
      else best = ticket;
    }
    return [best && (best.call.urgent ? best : this.#substitute(best, now)), soonest];
  }

  /**
   * The request that goes instead of the best one, as a probe or against starvation, or else that
   * one.
   */
  #substitute(best: Ticket, now: number): Ticket {
    const { bottleneck } = best.route;
    const probing = bottleneck.wantsFreshProbe;
    if (!probing && (this.#sent + 1) % OLDEST_TURN) return best;
    const routes = [...this.busy].filter((route) => !probing || route.bottleneck === bottleneck);
    const mayLeave = (ticket: Ticket): boolean => this.#delay(ticket, now) <= 0;

    // Probes alternate between the newest call and the oldest, so that neither a click nor the rest
    // of a backlog waits behind broken URLs.
    if (bottleneck.breaker.down) {
      const untried = routes.flatMap((route) => route.newestUntried ?? []).filter(mayLeave);
      const [newest] = untried.sort((one, other) => other.call.id - one.call.id);
      if (newest && (isInteractive(newest) || bottleneck.breaker.failedProbes % 2)) return newest;
    }
    const isStarved = (ticket: Ticket): boolean =>
      now - ticket.since >= STARVED_MS && (ticket.priority < best.priority || !roundOf(best));
    const [oldest] = routes
      .map((route) => route.longestWaiting)
      .filter((ticket) => ticket.since <= best.since && (probing || isStarved(ticket)))
      .filter(mayLeave)
      .sort((one, other) => one.since - other.since);
    return oldest ?? best;
  }

  /** How long a request is held back by its route, the browser or the network. */
  #delay(ticket: Ticket, now: number): number {
    const { call, route } = ticket;
    if (call.urgent) return 0;
    const { pageSlots, slots } = this.sharedLimits;
    const connections = this.#connections;
    const hasConnection =
      (isInteractive(ticket) || connections.hasRoom(this.#running)) &&
      (!isUpload(ticket) || connections.hasRoomForUpload(call.work.target.url));
    if (!hasConnection && !slots) return Infinity;
    const waitsForNetwork = this.#offlineAt !== undefined && !call.repeatable && isOffline();
    const delay = Math.max(
      route.delay(now, ticket, this),
      waitsForNetwork ? this.#offlineAt! + OFFLINE_WAIT_MS - now : 0,
    );
    return delay > 0
      ? delay
      : pageSlots.delay(this.#advance, Math.floor(route.running / HELD_PER_SPARE));
  }

  /** The rate comes last, because asking it may start a turn among the tabs. */
  #statedDelay(ticket: Ticket): number {
    const { slots, statedRate } = this.sharedLimits;
    const { urgent } = ticket.call;
    if (!urgent && slots?.delay(this.#advance)) return Infinity;
    const interactive = urgent || isInteractive(ticket);
    const demand = { interactive, resendable: true, backlog: ticket.route.line.size };
    return statedRate?.delay(this.#advance, demand, page.leaving) ?? 0;
  }

  #send(ticket: Ticket, now: number): void {
    const { pageSlots, slots, statedRate } = this.sharedLimits;
    const send = ticket.route.send(now, ticket, this);
    pageSlots.take();
    slots?.take();
    ticket.slots = slots;
    ticket.refund = statedRate?.take(this.#advance);
    this.#running++;
    this.#sent++;
    this.#lastRound = roundOf(ticket) || this.#lastRound;
    if (isUpload(ticket)) this.#connections.uploads++;
    this.#remove(ticket, { send });
  }

  #remove(ticket: Ticket, outcome: Outcome): void {
    const { call, route, settle } = ticket;
    route.line.remove(ticket);
    if (!route.line.size) this.busy.delete(route);
    call.onChange = ticket.settle = undefined;
    settle?.(outcome);
  }
}
