import type { Scheduler } from '../scheduler/scheduler.js';
import type { RouteStats } from '../scheduler/types.js';

/** A job whose URLs never fold into a few routes is judged by its latest ones. */
const MAX_ROUTES = 200;

/** Learns which routes a job uses, so that it can say what holds them back. */
export class HoldTracker {
  readonly #scheduler: Scheduler;
  readonly #routes = new Set<string>();

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  /** Makes a call, and takes note of the route whose line it joins. */
  watch<T>(call: () => T): T {
    const routes = this.#routes;
    const unsubscribe = this.#scheduler.metrics.subscribe(({ type, lane, route }) => {
      if (type === 'queued') routes.add(`${lane} ${route}`);
      if (routes.size > MAX_ROUTES) routes.delete(routes.values().next().value!);
    });
    try {
      return call();
    } finally {
      unsubscribe();
    }
  }

  /** The hold that ends last, among the job's routes that have requests waiting. */
  get longest(): RouteStats['hold'] {
    let longest: RouteStats['hold'];
    for (const { name, routes } of this.#scheduler.stats.lanes) {
      for (const { pattern, hold, waiting } of routes) {
        if (!hold || !waiting || !this.#routes.has(`${name} ${pattern}`)) continue;
        if (!longest || (hold.until ?? 0) > (longest.until ?? 0)) longest = hold;
      }
    }
    return longest;
  }
}
