/*
 * Creates the shared scheduler and `traffic` before the library does, with two differences:
 *
 * - They have no channel to other tabs. In Node it would reach test files in other threads.
 * - Each attempt goes through the global `fetch` of that moment. So a stub also gets the requests of
 *   a client that was given `traffic.fetch` before the stub was there.
 */
import { Traffic } from '../../core/fetch/traffic.js';
import { Scheduler } from '../../core/scheduler/scheduler.js';

const SCHEDULER = Symbol.for('sluice.scheduler');
const TRAFFIC = Symbol.for('sluice.traffic');
const shared = globalThis as { [SCHEDULER]?: Scheduler; [TRAFFIC]?: Traffic };

if (shared[SCHEDULER]?.channel) {
  throw new Error(
    "Import 'sluice-elements/testing' before the rest of Sluice, or list it first in Vitest's setupFiles",
  );
}

shared[TRAFFIC] ??= new Traffic(
  undefined,
  { multiUser: !globalThis.location, fetch: (request, init) => fetch(request, init) },
  (shared[SCHEDULER] ??= new Scheduler()),
);
