import { notify } from '../async/notify.js';
import type { Clock } from '../timing/clock.js';
import type { Call } from './call.js';
import type { Counts, LaneStats, TrafficEvent, TrafficStats } from './types.js';

export function noCounts(): Counts {
  return {
    sent: 0,
    refused: 0,
    completed: 0,
    failed: 0,
    aborted: 0,
    batched: 0,
    cached: 0,
    shared: 0,
    waiting: 0,
    running: 0,
  };
}

/** Counts what happens, and tells whoever has subscribed. */
export class Metrics {
  readonly #totals = noCounts();
  readonly #listeners = new Set<(event: TrafficEvent) => void>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  subscribe(listener: (event: TrafficEvent) => void): () => void {
    const subscription = (event: TrafficEvent): void => notify(listener, event);
    this.#listeners.add(subscription);
    return () => void this.#listeners.delete(subscription);
  }

  stats(lanes: LaneStats[]): TrafficStats {
    const stats = { ...this.#totals, lanes };
    for (const { waiting, running } of stats.lanes) {
      stats.waiting += waiting;
      stats.running += running;
    }
    return stats;
  }

  record(
    type: TrafficEvent['type'],
    { id, work }: Pick<Call, 'id' | 'work'>,
    lane: { name: string; counts: Counts },
    outcome?: TrafficEvent['outcome'],
    status?: number,
    route?: string,
  ): void {
    const counter = counterOf(type, outcome);
    if (counter) {
      this.#totals[counter]++;
      lane.counts[counter]++;
    }
    if (!this.#listeners.size) return;
    const time = this.#clock.now();
    const {
      method,
      target: { url },
    } = work;
    const event = { type, id, lane: lane.name, route, method, url, time, status, outcome };
    for (const listener of this.#listeners) listener(event);
  }
}

function counterOf(
  type: TrafficEvent['type'],
  outcome: TrafficEvent['outcome'],
): keyof Counts | undefined {
  if (type === 'sent' || type === 'cached' || type === 'shared' || type === 'batched') return type;
  if (type === 'answered' && outcome === 'refused') return 'refused';
  if (type === 'done') return outcome === 'ok' ? 'completed' : outcome;
  return undefined;
}
