const DECIMAL = /^\d+(\.\d+)?$/;

/** The three spellings of RFC 9110 all begin with a weekday and hold a time of day. */
const HTTP_DATE = /^[a-z]{3,9},? .* \d\d:\d\d:\d\d/i;
const ISO_DATE = /^\d{4}-\d\d-\d\dT\d\d:\d\d/i;
const ZONE = /(GMT|UTC?|Z|[+-]\d\d:?\d\d)$/i;

/** A plain non-negative number. `Number` alone would also take '', '0x10' and 'Infinity'. */
export function parseDecimal(text: string | null | undefined): number | undefined {
  return text && DECIMAL.test(text) && Number.isFinite(+text) ? +text : undefined;
}

/** An HTTP or ISO date in epoch milliseconds. One without a zone is UTC, not local time. */
export function parseDate(text: string | null | undefined): number | undefined {
  if (!text || !(HTTP_DATE.test(text) || ISO_DATE.test(text))) return undefined;
  const utc = ISO_DATE.test(text) ? 'Z' : ' GMT';
  return Date.parse(ZONE.test(text) ? text : text + utc) || undefined;
}

/**
 * The wait that a response asks for, in milliseconds. A date is measured against the response's
 * own `Date`, since the two clocks may disagree, or against `date` where that is hidden.
 */
export function retryAfter(headers: Headers, date: number): number | undefined {
  const milliseconds = parseDecimal(headers.get('retry-after-ms'));
  if (milliseconds !== undefined) return milliseconds;
  const text = headers.get('retry-after');
  const seconds = parseDecimal(text);
  if (seconds !== undefined) return seconds * 1000;
  const until = parseDate(text);
  return until && Math.max(0, until - (parseDate(headers.get('date')) ?? date));
}
