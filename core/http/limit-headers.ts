import { parseDate, parseDecimal, serverTime } from './header-values.js';

/** What a response says of the quota that it was counted against. */
export interface Limit {
  remaining: number;
  /** Milliseconds until the quota is renewed. Servers round it up, mostly to a second. */
  reset: number;
  /** Whether `reset` came from a moment on the server's clock, not from a span of time. */
  absolute: boolean;
}

const PREFIXES = ['ratelimit-', 'x-ratelimit-', 'x-rate-limit-'];

/** No window lasts 30 years, so a reset above this is a moment in epoch seconds... */
const EPOCH_SECONDS = 1e9;
/** ...and above this, in epoch milliseconds. */
const EPOCH_MILLISECONDS = 1e12;

/**
 * Reads the IETF drafts' `RateLimit` fields and the `X-RateLimit` family. Of several quotas it
 * gives the one that runs out first. `date` is the local time in epoch milliseconds.
 */
export function readLimit(headers: Headers, date: number): Limit | undefined {
  let tightest: Limit | undefined;
  for (const [remainingText, resetText] of quotas(headers)) {
    const remaining = parseDecimal(remainingText);
    if (remaining === undefined) continue;
    // A quota with no readable reset is worth asking about again in a second.
    const number = parseDecimal(resetText) ?? parseDate(resetText) ?? 1;
    const absolute = number > EPOCH_SECONDS;
    const time = number > EPOCH_MILLISECONDS ? number : number * 1000;
    const reset = absolute ? Math.max(0, time - serverTime(headers, date)) : time;
    if (!tightest || (remaining - tightest.remaining || tightest.reset - reset) < 0) {
      tightest = { remaining: Math.floor(remaining), reset, absolute };
    }
  }
  return tightest;
}

/** Each quota's remaining count and reset, as written. */
function quotas(headers: Headers): (string | null | undefined)[][] {
  // A quota's name is quoted, and may hold anything.
  const field = headers.get('ratelimit')?.replace(/"(\\.|[^"\\])*"/g, '');
  return [
    // Draft 7 is one dictionary, and later drafts are a list with an item for each quota.
    ...(field ? [[parameter(field, 'remaining'), parameter(field, 'reset')]] : []),
    ...(field?.split(',') ?? []).map((item) => [parameter(item, 'r'), parameter(item, 't')]),
    ...PREFIXES.map((prefix) => {
      const remaining = headers.get(`${prefix}remaining`);
      return [
        remaining,
        remaining && (headers.get(`${prefix}reset-after`) ?? headers.get(`${prefix}reset`)),
      ];
    }),
  ];
}

function parameter(item: string, name: string): string | undefined {
  return RegExp(`(?:^|[;, ])${name} *= *([^;, ]*)`, 'i').exec(item)?.[1];
}

/**
 * Whether a response may have come from a cache, which replays the limit headers that it stored.
 * The browser marks a hit in no way, so one that may be kept is trusted only for its `Date`.
 */
export function mayBeReplayed(headers: Headers, date: number): boolean {
  const control = headers.get('cache-control') ?? '';
  const keepable =
    /max-age="?0*[1-9]/i.test(control) ||
    (!/no-store|no-cache|max-age/i.test(control) &&
      (headers.has('expires') || headers.has('last-modified')));
  return (
    !!parseDecimal(headers.get('age')) ||
    (keepable && (!headers.has('date') || serverTime(headers, date) !== date))
  );
}
