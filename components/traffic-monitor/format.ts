import { systemClock } from '../../core/timing/clock.js';
import { fill } from '../messages/fill.js';
import type { MonitorLabels } from './labels.js';

/** A row has no room for more, and a `data:` URL may run to megabytes. */
const MAX_URL_LENGTH = 300;

export function formatCount(count: number): string {
  return count.toLocaleString();
}

export function formatRate(perSecond: number, labels: MonitorLabels): string {
  const rounded = perSecond < 10 ? Number(perSecond.toPrecision(2)) : Math.round(perSecond);
  return fill(labels.perSecond, { count: formatCount(rounded) });
}

export function formatDuration(milliseconds: number, labels: MonitorLabels): string {
  const rounded = Math.round(milliseconds);
  return rounded < 1000
    ? fill(labels.milliseconds, { count: formatCount(rounded) })
    : fill(labels.seconds, { count: formatCount(Math.round(rounded / 100) / 10) });
}

/** The time of day, with the date unless that is today's. */
export function formatTime(epochMilliseconds: number): string {
  const date = new Date(epochMilliseconds);
  const isToday = date.toDateString() === new Date(systemClock.date()).toDateString();
  return isToday ? date.toLocaleTimeString() : date.toLocaleString();
}

/** Such as "12 waiting · 3 running". A count of zero is left out. */
export function formatLoad(
  load: { waiting: number; running: number },
  labels: MonitorLabels,
): string {
  return (['waiting', 'running'] as const)
    .filter((name) => load[name])
    .map((name) => `${formatCount(load[name])} ${labels[name]}`)
    .join(' · ');
}

/**
 * A URL that is fit for a screenshot. A user name, password or fragment is never in it; the query
 * and `;` parameters, where tokens and search terms travel, only if asked for.
 */
export function formatUrl(text: string, withQuery: boolean): string {
  const { protocol, origin, host, pathname, search } = new URL(text);
  if (!protocol.startsWith('http')) return `${protocol}…`;
  const path = withQuery ? pathname + search : hideParameters(pathname) + (search && '?…');
  return ((origin === location.origin ? '' : host) + path).slice(0, MAX_URL_LENGTH);
}

/** Splits a lane's name into the place that it stands for, and whether it carries media. */
export function formatLane(name: string): { place: string; media: boolean } {
  const [url = '', media] = name.split(' ');
  // The page's own host goes without saying, unless it is all that there is to say.
  const place = url.startsWith(`${location.origin}/`)
    ? url.slice(location.origin.length)
    : url.replace(/^https?:\/\//, '');
  return { place: hideParameters(place), media: !!media };
}

export function hideParameters(path: string): string {
  return path.replace(/;[^/]*/g, ';…');
}
