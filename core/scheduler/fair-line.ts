/*
 * The order of a lane's waiting requests. Higher priority goes first. Among equals, requests that
 * were asked for together are a burst, and bursts take turns in rounds, as in fair queueing. As in
 * RFC 8290, a new burst has a head start: its first few requests are in round 0, ahead of any backlog.
 *
 *   an import, asked for first    rounds 0 0 0 0 0 0 0 0 1 2 3 ... 592
 *   a click, during round 200     rounds 0 0
 *   30 reads, during round 300    rounds 0 0 0 0 0 0 0 0 301 302 ... 322
 */
import { Ranking, type Ranked } from '../queue/ranking.js';
import type { Clock } from '../timing/clock.js';

/** A burst of up to this many requests is what a click sends. */
export const FEW = 8;

/** Calls that are less than this far apart were asked for together. */
const BURST_GAP_MS = 4;

/** A ticket's `order` is its round times this, plus its call's id. */
const ROUND = 2 ** 26;

export interface Burst {
  size: number;
  /** How many of its calls are on each route. */
  readonly routes: Map<object, number>;
  /** The round that the lane had reached when the burst began. */
  readonly start: number;
}

/** A call's place in line. It keeps its place for all its attempts. */
export interface Place<T> extends Ranked<T> {
  readonly burst: Burst;
  /** When it last joined the line. */
  since: number;
}

export const roundOf = ({ order }: { order: number }): number => Math.floor(order / ROUND);

/** Groups a lane's calls into bursts. */
export class Bursts {
  readonly #clock: Clock;
  #current: Burst | undefined;
  /** When the last call's tick ended. `Infinity` while it lasts, since a busy tick may take long. */
  #lastAt = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Counts a call into the current burst, or begins a new one at the round that `front` gives. */
  join(route: object, front: () => number): Burst {
    if (this.#lastAt < Infinity) {
      if (this.#clock.now() - this.#lastAt >= BURST_GAP_MS) this.#current = undefined;
      this.#lastAt = Infinity;
      queueMicrotask(() => (this.#lastAt = this.#clock.now()));
    }
    const burst: Burst = (this.#current ??= { size: 0, routes: new Map(), start: front() });
    burst.size++;
    burst.routes.set(route, (burst.routes.get(route) ?? 0) + 1);
    return burst;
  }
}

/** One route's waiting requests. */
export class FairLine<T extends Place<T>> {
  readonly #ranking = new Ranking<T>();
  /** The same requests, longest waiting first. */
  readonly #members = new Set<T>();
  /** Kept between uses, since V8 steps over every deleted entry to find a set's first. */
  #byAge = this.#members.values();
  #oldest: T | undefined;
  /** The newest call while it waits, and how many came before it in one flow of calls. */
  #newest: T | undefined;
  #flowLength = 0;
  #lastRound = 0;

  get size(): number {
    return this.#ranking.size;
  }

  get first(): T | undefined {
    return this.#ranking.first;
  }

  get oldest(): T | undefined {
    while (this.size && !this.#oldest) {
      this.#oldest = this.#byAge.next().value;
      if (!this.#oldest) this.#byAge = this.#members.values();
    }
    return this.#oldest;
  }

  /** A copy, so that the line may be changed meanwhile. */
  get all(): T[] {
    return [...this.#members];
  }

  /** The `order` for a new call. With `inCallOrder` it is never ahead of an earlier one. */
  orderFor(id: number, burst: Burst, inCallOrder: boolean): number {
    const previous = this.#newest?.burst;
    // Small bursts that pile up are a backlog too.
    const continues = previous && (previous === burst || previous.size <= FEW);
    this.#flowLength = continues ? this.#flowLength + 1 : 0;
    let round = burst.size <= FEW ? 0 : burst.start + 1;
    if (this.#flowLength >= FEW) round = Math.max(this.#lastRound, burst.start) + 1;
    if (inCallOrder && this.size) round = Math.max(round, this.#lastRound);
    this.#lastRound = round;
    return round * ROUND + (id % ROUND);
  }

  add(member: T, isNew: boolean): void {
    this.#ranking.add(member);
    this.#members.add(member);
    if (isNew) this.#newest = member;
  }

  move(member: T, priority: number): void {
    this.#ranking.remove(member);
    member.priority = priority;
    this.#ranking.add(member);
  }

  remove(member: T): void {
    this.#ranking.remove(member);
    this.#members.delete(member);
    if (member === this.#oldest) this.#oldest = undefined;
    if (member === this.#newest) this.#newest = undefined;
    // In V8 an unused iterator holds on to the set's old storage, and so to finished requests.
    if (!this.size) this.#byAge = this.#members.values();
  }
}
