/** A row has no room for more, and a `data:` URL may run to megabytes. */
const MAX_URL_LENGTH = 300;

export function formatCount(count: number): string {
  return count.toLocaleString();
}

export function formatRate(perSecond: number): string {
  return `${formatCount(perSecond < 10 ? Number(perSecond.toPrecision(2)) : Math.round(perSecond))}/s`;
}

export function formatDuration(milliseconds: number): string {
  const rounded = Math.round(milliseconds);
  return rounded < 1000 ? `${rounded} ms` : `${formatCount(Math.round(rounded / 100) / 10)} s`;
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

function hideParameters(path: string): string {
  return path.replace(/;[^/]*/g, ';…');
}
