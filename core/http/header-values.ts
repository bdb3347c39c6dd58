const DECIMAL = /^\d{1,15}(\.\d+)?$/;

/** The three spellings of RFC 9110 all begin with a weekday and hold a time of day. */
const HTTP_DATE = /^[a-z]{3,9},? .* \d\d:\d\d:\d\d/i;
const ISO_DATE = /^\d{4}-\d\d-\d\dT\d\d:\d\d/i;
const ZONE = /(GMT|UTC?|Z|[+-]\d\d:?\d\d)$/i;

/** A plain non-negative number. `Number` alone would also take '', '0x10' and 'Infinity'. */
export function parseDecimal(text: string | null | undefined): number | undefined {
  return text && DECIMAL.test(text) ? +text : undefined;
}

/** An HTTP or ISO date in epoch milliseconds. One without a zone is UTC, not local time. */
export function parseDate(text: string | null | undefined): number | undefined {
  if (!text || !(HTTP_DATE.test(text) || ISO_DATE.test(text))) return undefined;
  const utc = ISO_DATE.test(text) ? 'Z' : ' GMT';
  return Date.parse(ZONE.test(text) ? text : text + utc) || undefined;
}

/**
 * The time by the server's clock, in epoch milliseconds. `Date` gives it to the second, so the
 * local `date` supplies the fraction where the two agree, and stands in where `Date` is hidden.
 */
export function serverTime(headers: Headers, date: number): number {
  const stated = parseDate(headers.get('date'));
  return stated === undefined || (date >= stated && date < stated + 2000) ? date : stated;
}
