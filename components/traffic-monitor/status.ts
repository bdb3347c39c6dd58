import { upsert } from '../../core/queue/upsert.js';
import type { LaneStats, RouteStats } from '../../core/scheduler/types.js';
import { fill } from '../messages/fill.js';
import { formatCount, formatRate, formatTime, hideParameters } from './format.js';
import type { MonitorLabels } from './labels.js';

/** A lane counts as paused whenever something other than an outage keeps requests from leaving. */
export function stateOf(lane: LaneStats | undefined): LaneStats['state'] {
  if (!lane) return 'open';
  const held = lane.renewing > 0 || lane.routes.some(({ hold }) => hold);
  return lane.state === 'open' && held ? 'paused' : lane.state;
}

export function outstandingOn({ waiting, running }: RouteStats): number {
  return waiting + running;
}

/**
 * The limit to draw across a lane's chart, in requests a second. The bars are mostly the busiest
 * route's, so a slower limit that was found on some other route would not explain them.
 */
export function chartedRate({ routes, statedRate, rate }: LaneStats): number {
  if (routes.length === 1) return rate;
  const [busiest] = routes
    .filter(outstandingOn)
    .sort((one, other) => outstandingOn(other) - outstandingOn(one));
  return Math.min(statedRate, busiest?.rate ?? Infinity);
}

/** What is known of a route's limit, in words. It is empty where no claim would be true. */
export function describeLimit(route: RouteStats, labels: MonitorLabels): string {
  const { limit, state, rate, concurrency, hold } = route;
  if (state === 'down') return labels.down;
  if (limit === 'found') {
    return rate < Infinity
      ? fill(labels.foundRate, { rate: formatRate(rate, labels) })
      : fill(labels.foundConcurrency, { count: formatCount(Math.floor(concurrency)) });
  }
  if (hold) return labels.paused;
  if (limit === 'probing') return outstandingOn(route) ? labels.probing : '';
  // A route with a line may be paced by a quota or a stated rate, which are limits too.
  return route.waiting ? '' : labels.unlimited;
}

/** Sentences that say why a lane's requests are waiting. */
export function laneReasons(lane: LaneStats, labels: MonitorLabels): string[] {
  const renewal = lane.renewing ? [labels.waitRenewal] : [];
  return [...renewal, ...holdReasons(lane.routes, labels), ...statedReasons(lane, labels)];
}

/** One sentence for each hold. It names the route if it concerns one among several. */
function holdReasons(routes: RouteStats[], labels: MonitorLabels): string[] {
  const held = new Map<string, string[]>();
  for (const { hold, pattern } of routes) {
    if (!hold) continue;
    const text = describeHold(hold, labels);
    upsert(held, text, () => []).push(hideParameters(pattern));
  }
  return [...held].map(([reason, [route, another]]) =>
    routes.length > 1 && !another ? fill(labels.onRoute, { route: route!, reason }) : reason,
  );
}

function describeHold(
  { reason, until }: NonNullable<RouteStats['hold']>,
  labels: MonitorLabels,
): string {
  if (reason === 'outage') return labels.waitOutage;
  if (until === undefined) return labels.waitUnknownWindow;
  const label = { quota: labels.waitQuota, pause: labels.waitPause, window: labels.waitWindow };
  return fill(label[reason], { time: formatTime(until) });
}

/** A policy's limit is the reason only for requests that nothing stricter holds back. */
function statedReasons(lane: LaneStats, labels: MonitorLabels): string[] {
  const { routes, statedRate, concurrency, running } = lane;
  const inLine = routes.filter(({ waiting, hold }) => waiting && !hold);
  if (!inLine.length) return [];
  // The lane's figure is the lowest of the stated one and the routes' own.
  const isStated = routes.every((route) => route.concurrency > concurrency);
  if (isStated && running >= concurrency) {
    return [fill(labels.waitStatedConcurrency, { count: formatCount(concurrency) })];
  }
  return inLine.some(({ rate }) => rate > statedRate)
    ? [fill(labels.waitStatedRate, { rate: formatRate(statedRate, labels) })]
    : [];
}
