import type { LaneStats, RouteStats } from '../../core/scheduler/types.js';
import { createElement } from '../dom/create-element.js';
import { fill } from '../messages/fill.js';
import { formatCount, formatLoad, hideParameters } from './format.js';
import type { MonitorLabels } from './labels.js';
import { describeLimit, outstandingOn } from './status.js';

/** A lane may have hundreds of routes, most of them idle. */
const MAX_ROUTES = 6;

/** A row for each of the routes that matter most, and a count of the rest. */
export function routeRows({ routes }: LaneStats, labels: MonitorLabels): HTMLElement[] {
  const shown = new Set(
    [...routes].sort((one, other) => urgencyOf(other) - urgencyOf(one)).slice(0, MAX_ROUTES),
  );
  // They are drawn in the lane's own order, so that they keep their places from one picture to the next.
  const rows = routes
    .filter((route) => shown.has(route))
    .map((route) => row(route, labels, routes.length > 1));
  const rest = routes.length - rows.length;
  if (rest)
    rows.push(createElement('li', {}, fill(labels.moreRoutes, { count: formatCount(rest) })));
  return rows;
}

function urgencyOf(route: RouteStats): number {
  if (route.hold) return 3;
  if (outstandingOn(route)) return 2;
  return route.limit === 'found' ? 1 : 0;
}

/** The load of a lane's only route would repeat the lane's own. */
function row(route: RouteStats, labels: MonitorLabels, withLoad: boolean): HTMLElement {
  const { pattern, writes, state, hold, limit } = route;
  const tone = state === 'down' ? 'down' : hold || limit !== 'none' ? 'limit' : '';
  return createElement(
    'li',
    { part: 'route' },
    createElement('span', {}, writes ? labels.writes : labels.reads),
    createElement('span', { class: 'name' }, hideParameters(pattern)),
    createElement('span', { class: `finding ${tone}` }, describeLimit(route, labels)),
    createElement('span', { class: 'load' }, withLoad ? formatLoad(route, labels) : ''),
  );
}
