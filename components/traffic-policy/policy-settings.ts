import { parseRate } from '../../core/options/parse-rate.js';
import { setting, type Setting } from '../base/settings.js';

export const rate = (): Setting =>
  setting(undefined, 'like 10/s or 10/s, 300/5m', (text) => parseRate(text) && text);

/** Error statuses, from an array or from text such as `429, 503`. `none` is the empty list. */
export const statuses = (): Setting => ({
  fallback: undefined,
  accepts: 'error statuses such as 429, 503, or none',
  read(value) {
    if (isBlank(value)) return null;
    const words = String(value).match(/[^\s,[\]]+/g) ?? [];
    if (/^none$/i.test(words.join())) return [];
    return words.every((word) => /^[45]\d\d$/.test(word)) ? words.map(Number) : undefined;
  },
});

/** What a policy takes as `headers`, or text: a JSON object, or a `Name: value` on each line. */
export const headers = (): Setting => ({
  fallback: undefined,
  accepts: 'a JSON object, or "Name: value" on each line',
  read(value) {
    if (isBlank(value)) return null;
    if (typeof value === 'function') return value;
    try {
      const init = typeof value === 'string' ? parseHeaders(value.trim()) : (value as HeadersInit);
      // Throws for a name or value that HTTP does not allow.
      new Headers(init);
      return init;
    } catch {
      return undefined;
    }
  },
});

function parseHeaders(text: string): HeadersInit {
  if (text.startsWith('{')) return JSON.parse(text) as HeadersInit;
  // A line without a colon gives a pair that `Headers` refuses.
  return text.split(/\s*\n\s*/).map((line) => line.split(/\s*:(.*)/, 2) as [string, string]);
}

function isBlank(value: unknown): boolean {
  return typeof value === 'string' && !value.trim();
}
