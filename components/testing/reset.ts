import { INTERNALS } from '../../core/fetch/internals.js';
import { traffic } from '../../core/fetch/shared-traffic.js';
import { Lanes } from '../../core/scheduler/lanes.js';
import { Metrics } from '../../core/scheduler/metrics.js';
import { Policies } from '../../core/scheduler/policies.js';
import type { Scheduler } from '../../core/scheduler/scheduler.js';
import { customMessages } from '../messages/messages.js';
import { skipTime } from './clock.js';

/** Long enough to end what goes by time alone, such as the pause after a token's renewal. */
const BETWEEN_TESTS_MS = 3_600_000;

export interface ResetOptions {
  /** Keeps policies, batches and messages, for an app that sets them once when it is imported. */
  keepSettings?: boolean;
}

/** Returns the shared `traffic` and the tags' shared state to how they began. Unmount tags first. */
export function resetSluice({ keepSettings = false }: ResetOptions = {}): void {
  const { scheduler, reads } = traffic[INTERNALS];
  // Rejects pending requests, and drops the cache and the lists' saved places.
  traffic.reset();
  // The lanes hold the learned limits, the pauses and the circuit breakers.
  const lanes = new Lanes(scheduler.clock, undefined);
  Object.assign(scheduler, { lanes, metrics: createMetrics(scheduler) });
  skipTime(BETWEEN_TESTS_MS);
  if (keepSettings) return;
  Object.assign(scheduler, { policies: new Policies() });
  reads.batchers = [];
  customMessages.clear();
}

/** Metrics that leave out the requests made so far, which end only after the reset has returned. */
function createMetrics(scheduler: Scheduler): Metrics {
  const firstId = scheduler.nextId();
  const metrics = new Metrics(scheduler.clock);
  const record = metrics.record.bind(metrics);
  metrics.record = (type, call, ...details) => {
    if (call.id > firstId) record(type, call, ...details);
  };
  return metrics;
}
