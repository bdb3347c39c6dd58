import { parseDate, parseDecimal } from './header-values.js';

/**
 * The wait that a response asks for, in milliseconds. A date is measured against the response's
 * own `Date`, since the two clocks may disagree, or against `date` where that is hidden.
 */
export function retryAfter(headers: Headers, date: number): number | undefined {
  const milliseconds = parseDecimal(headers.get('retry-after-ms'));
  if (milliseconds !== undefined) return milliseconds;
  const text = headers.get('retry-after');
  // A server and its proxy may each have added the header.
  const seconds = Math.max(...(text ?? '').split(/, */).map((part) => parseDecimal(part) ?? NaN));
  if (seconds >= 0) return seconds * 1000;
  const until = parseDate(text);
  return until && Math.max(0, until - (parseDate(headers.get('date')) ?? date));
}
