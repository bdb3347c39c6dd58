import type { Setting } from '../base/settings.js';

/** A name in braces, such as `{time}`, stands for a value that `fill` puts in. */
export const DEFAULT_LABELS = {
  heading: 'Traffic',
  pause: 'Pause',
  resume: 'Resume',
  clear: 'Clear',
  empty: 'No requests yet',
  sent: 'sent',
  refused: 'refused',
  completed: 'completed',
  failed: 'failed',
  cached: 'cached',
  shared: 'shared',
  batched: 'batched',
  aborted: 'cancelled',
  waiting: 'waiting',
  running: 'running',
  backoff: 'backoff',
  transfer: 'transfer',
  paused: 'on hold',
  down: 'down',
  media: 'media',
  limit: 'limit',
  unlimited: 'no limit met',
  chart: 'Requests a second',
  progress: 'Progress',
  remaining: 'left',
  requests: 'Requests',
  all: 'All requests',
  problems: 'Refused or failed',
  lanes: 'Lanes',
  routes: 'Routes',
  reads: 'read',
  writes: 'write',
  moreRoutes: 'More routes: {count}',
  foundRate: 'limit found: about {rate}',
  foundConcurrency: 'limit found: {count} at once',
  probing: 'still probing',
  onRoute: '{route}: {reason}',
  waitQuota: 'Waiting for the quota to reset at {time}',
  waitPause: 'The server asked for a pause until {time}',
  waitWindow: 'Waiting for the next rate limit window at {time}',
  waitUnknownWindow: 'Waiting for the server to accept requests again',
  waitOutage: 'The server is failing, so requests wait until it recovers',
  waitRenewal: 'Waiting for credentials to be renewed',
  waitStatedRate: 'Keeping to the stated rate of {rate}',
  waitStatedConcurrency: 'Keeping to the stated limit of {count} at once',
  milliseconds: '{count} ms',
  seconds: '{count} s',
  perSecond: '{count}/s',
  atLeast: '≥ {duration}',
  attempts: '×{count}',
};

/** Every text of `<traffic-monitor>`. */
export type MonitorLabels = typeof DEFAULT_LABELS;

/** Some of the labels, as an object or its JSON. */
export const labels = (): Setting<Partial<MonitorLabels>> => ({
  fallback: {},
  accepts: `an object of texts named ${Object.keys(DEFAULT_LABELS).join(', ')}`,
  read(value) {
    try {
      const given: unknown = typeof value === 'string' ? JSON.parse(value.trim() || '{}') : value;
      const fits = ([name, text]: [string, unknown]): boolean =>
        Object.hasOwn(DEFAULT_LABELS, name) && typeof text === 'string';
      return given && typeof given === 'object' && Object.entries(given).every(fits)
        ? given
        : undefined;
    } catch {
      return undefined;
    }
  },
});
