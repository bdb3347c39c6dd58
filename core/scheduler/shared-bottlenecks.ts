/*
 * Finds the routes that run into one and the same limit or outage, so that they are paced as one.
 *
 * A route joins only when it has itself been turned away, in the same way and at the same time as
 * the others. It leaves again if later episodes keep sparing it, or keep refusing it alone.
 */
import { Bottleneck } from '../limits/bottleneck.js';
import type { Episode, Send } from '../limits/types.js';
import { MANY_ROUTES, type Route } from './route.js';

/** Failures, or the ends of pauses, that are closer than this are taken to have one cause. */
const SAME_TIME_MS = 2000;

/**
 * A route leaves once it has been spared this many refusals that a shared limit would have given
 * it.
 */
const MISSED_REFUSALS = 2.5;

/** A route has a limit of its own if this many episodes in a row have refused no other. */
const LONE_EPISODES = 3;

interface FailureRecord {
  /** Its latest failure. */
  send: Send;
  status: number;
  /** No later request has been accepted. */
  failing: boolean;
  missed: number;
  loneEpisodes: number;
  /** It has been found not to share the others' limit. */
  apart: boolean;
}

export class SharedBottlenecks {
  readonly #routes: ReadonlySet<Route>;
  readonly #records = new WeakMap<Route, FailureRecord>();

  constructor(routes: ReadonlySet<Route>) {
    this.#routes = routes;
  }

  /** The routes that are paced together with this one, itself included. */
  membersOf(route: Route): Route[] {
    const { bottleneck } = route;
    return bottleneck.shared
      ? [...this.#routes].filter((other) => other.bottleneck === bottleneck)
      : [route];
  }

  succeeded(route: Route, { sentAt }: Send): void {
    const record = this.#records.get(route);
    if (record && sentAt > record.send.sentAt) record.failing = false;
  }

  failed(now: number, route: Route, send: Send, status: number): void {
    const record = { loneEpisodes: 0, apart: false, ...this.#records.get(route) };
    this.#records.set(route, { ...record, send, status, failing: true, missed: 0 });
    if (record.apart) return;

    const alike = [...this.#routes].filter((other) => {
      const { apart, send, status: theirs } = this.#records.get(other) ?? {};
      const pauses = Math.max(now, other.pausedUntil) - Math.max(now, route.pausedUntil);
      const sameTime = send && now - send.endedAt < SAME_TIME_MS && Math.abs(pauses) < SAME_TIME_MS;
      return sameTime && !apart && theirs === status;
    });
    const known = alike.map(({ bottleneck }) => bottleneck);
    const failing = alike.filter((other) => this.#records.get(other)!.failing);
    let target = known.find(({ shared }) => shared);
    if (!target && failing.length < MANY_ROUTES) return;
    target ??= known.find(({ breaker }) => breaker.open) ?? route.bottleneck;
    // Where each request had a route of its own, those that were accepted show the size of the
    // limit.
    for (const other of target.shared ? [] : this.#routes) {
      const { history } = other.bottleneck;
      const isRecent = now - (history.accepted[0]?.sentAt ?? -Infinity) < SAME_TIME_MS;
      if (isRecent && !other.line.size && other.bottleneck !== target)
        target.history.adopt(other, history);
    }
    target.shared = true;
    for (const member of failing) {
      if (member.bottleneck.shared) continue;
      target.history.adopt(member, member.bottleneck.history);
      member.bottleneck = target;
    }
  }

  /** A pause holds for all the members once a second one is told the same. */
  scopeOfPause(route: Route): Route[] {
    const members = this.membersOf(route);
    const told = members.filter(
      ({ pausedUntil }) => Math.abs(pausedUntil - route.pausedUntil) < SAME_TIME_MS,
    );
    return told.length > 1 ? members : [route];
  }

  /**
   * A click on an idle route that was last answered gets a try of its own, as it would with
   * `fetch`.
   */
  clicked(route: Route): void {
    if (route.bottleneck.shared && !this.#records.get(route)?.failing) {
      route.bottleneck = new Bottleneck();
    }
  }

  /** After an episode, separates the routes that turn out not to share the limit. */
  review(route: Route, { first, run }: Episode): void {
    const { bottleneck } = route;
    if (!bottleneck.shared) return;
    const members = this.membersOf(route);
    const recordOf = (member: Route): FailureRecord => this.#records.get(member)!;
    const refused = members.filter((member) => recordOf(member).send.endedAt >= first.sentAt);

    for (const member of members) {
      const record = recordOf(member);
      const share = run.filter((send) => send.route === member).length / (run.length || 1);
      if (!refused.includes(member)) record.missed += share;
      const lone =
        refused.length === 1 &&
        refused[0] === member &&
        members.filter(({ idle }) => !idle).length > 1;
      record.loneEpisodes = lone ? record.loneEpisodes + 1 : 0;
    }
    const culprit = members.find((member) => recordOf(member).loneEpisodes >= LONE_EPISODES);
    if (culprit) bottleneck.forget();
    for (const member of members) {
      const leaves = culprit
        ? member === culprit || members.length < 2 * MANY_ROUTES
        : recordOf(member).missed >= MISSED_REFUSALS;
      if (!leaves) continue;
      recordOf(member).apart = true;
      member.bottleneck = new Bottleneck();
      member.bottleneck.status = recordOf(member).status;
    }
  }
}
