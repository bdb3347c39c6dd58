import { Slots } from '../limits/slots.js';
import { StatedRate } from '../limits/stated-rate.js';
import { upsert } from '../queue/upsert.js';
import type { Pause, Tabs } from '../tabs/tabs.js';
import type { Clock } from '../timing/clock.js';
import { Lane, type LaneHost } from './lane.js';
import type { Rules } from './policies.js';
import type { Route } from './route.js';

/** Chromium fails a page's fetches beyond 1,350 pending. The rest is left for the page's own. */
const MAX_IN_FLIGHT = 1000;

/** An idle lane is kept for what it has learned: this long, and while there are this few. */
const MAX_IDLE_MS = 300_000;
const MAX_KEPT = 100;

/** The lanes in use and the stated limits that they share, made on demand and dropped when idle. */
export class Lanes implements LaneHost {
  readonly clock: Clock;
  readonly #tabs: Tabs | undefined;
  readonly #lanes = new Map<string, Lane>();
  readonly #pageSlots = new Slots(MAX_IN_FLIGHT);
  readonly #slots = new Map<string, Slots>();
  readonly #rates = new Map<string, StatedRate>();
  #sweepAtSize = MAX_KEPT;
  #sweepAtTime = -Infinity;

  constructor(clock: Clock, tabs: Tabs | undefined) {
    this.clock = clock;
    this.#tabs = tabs;
  }

  all(): Lane[] {
    this.#sweep();
    return [...this.#lanes.values()];
  }

  /** The lane that these rules name, under their limits. */
  get({ lane: name, concurrency, rate }: Pick<Rules, 'lane' | 'concurrency' | 'rate'>): Lane {
    if (this.#size > this.#sweepAtSize || this.clock.now() > this.#sweepAtTime) this.#sweep();
    const slots = concurrency && upsert(this.#slots, concurrency.scope, () => new Slots());
    const statedRate =
      rate &&
      upsert(this.#rates, rate.scope, () => new StatedRate(rate.scope, this.clock, this.#tabs));
    if (slots) slots.limit = concurrency.limit;
    if (statedRate) statedRate.windows = rate.windows;
    const sharedLimits = {
      pageSlots: this.#pageSlots,
      slots,
      statedRate,
      concurrency: concurrency?.limit ?? Infinity,
      rate: Math.min(
        ...(rate?.windows ?? []).map(({ limit, interval }) => (limit * 1000) / interval),
      ),
    };
    const lane = upsert(this.#lanes, name, () => new Lane(name, this, sharedLimits));
    lane.dispatcher.sharedLimits = sharedLimits;
    return lane;
  }

  /** Takes on another tab's pause. */
  pause({ lane: name, pattern, writes, until }: Pause): void {
    const lane = this.#lanes.get(name) ?? this.get({ lane: name });
    lane.pause(pattern, writes, this.clock.now() + until - this.clock.date());
  }

  onPause({ name }: Lane, { pattern, writes, pausedUntil }: Route): void {
    const until = this.clock.date() + pausedUntil - this.clock.now();
    this.#tabs?.post({ type: 'route-pause', pause: { lane: name, pattern, writes, until } });
  }

  onIdle(lane: Lane): void {
    if (this.#lanes.size <= MAX_KEPT) return;
    // Later, because a request that is to be sent again is about to come back.
    queueMicrotask(() => {
      const surplus = this.#lanes.size > MAX_KEPT && this.#lanes.get(lane.name) === lane;
      if (surplus && lane.idle && !lane.paused) this.#lanes.delete(lane.name);
    });
  }

  get #size(): number {
    return this.#lanes.size + this.#slots.size + this.#rates.size;
  }

  #sweep(): void {
    const now = this.clock.now();
    const inUse = new Set<unknown>();
    for (const [name, lane] of this.#lanes) {
      const stale = this.#lanes.size > MAX_KEPT || now - lane.usedAt > MAX_IDLE_MS;
      const { statedRate, slots } = lane.dispatcher.sharedLimits;
      if (stale && lane.idle && !lane.paused) this.#lanes.delete(name);
      else inUse.add(statedRate).add(slots);
    }
    for (const limits of [this.#slots, this.#rates]) {
      for (const [scope, limit] of limits)
        if (limit.idle && !inUse.has(limit)) limits.delete(scope);
    }
    // Waiting for the size to double keeps the cost of each request constant.
    this.#sweepAtSize = Math.max(MAX_KEPT, 2 * this.#size);
    this.#sweepAtTime = now + MAX_IDLE_MS / 10;
  }
}
