import { invalid } from '../../core/options/invalid.js';
import { localesFor } from '../dom/language.js';

export type Format = (value: unknown) => string;

const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:|$)/;

/** Smaller timestamps are read as seconds. As milliseconds, they would be before 1974. */
const MIN_MILLISECONDS = 1e11;

/** Converts a value to text. An array is joined with commas, and a plain object gives `''`. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(toText).join(', ');
  if (value instanceof Date) return value.toJSON() ?? '';
  if (value instanceof URL) return value.href;
  return value === undefined || typeof value === 'object' ? '' : (value as number).toString();
}

function numberFormat(locales: string[], options: Intl.NumberFormatOptions): Format {
  const numbers = new Intl.NumberFormat(locales, options);
  return (value) => {
    const text = toText(value);
    // Pass the digits as text, so that Intl keeps more precision than a number has.
    return text.trim() && !isNaN(Number(text)) ? numbers.format(text as `${number}`) : text;
  };
}

function dateFormat(locales: string[], options: Intl.DateTimeFormatOptions): Format {
  const moments = new Intl.DateTimeFormat(locales, options);
  return (value) => {
    const text = toText(value).trim();
    let time = NaN;
    // Parse a bare date as local time. By default it would be UTC, and the wrong day in some zones.
    if (ISO_DATE.test(text)) time = Date.parse(text.length > 10 ? text : `${text}T00:00`);
    else if (typeof value === 'number' || /^\d{10,}$/.test(text)) {
      time = Number(text) * (Math.abs(Number(text)) < MIN_MILLISECONDS ? 1000 : 1);
    }
    return isNaN(new Date(time).getTime()) ? text : moments.format(time);
  };
}

/** Compiles a `data-format`. A value that the format does not fit is shown as it is. */
export function compileFormat(written: string, language: () => string | undefined): Format {
  const [, style, currency] =
    /^(number|percent|date|time|datetime|currency(?=:([a-z]{3})$))(?::\2)?$/.exec(
      written.replace(/\s/g, '').toLowerCase(),
    ) ?? [];
  if (!style) {
    throw invalid('data-format', 'number, percent, currency:USD, date, time or datetime', written);
  }
  const create = (locales: string[]): Format =>
    /date|time/.test(style)
      ? dateFormat(locales, {
          dateStyle: style === 'time' ? undefined : 'medium',
          timeStyle: style === 'date' ? undefined : 'short',
        })
      : numberFormat(locales, {
          style: style === 'number' ? 'decimal' : (style as 'percent' | 'currency'),
          currency,
        });
  let format: Format | undefined;
  let formatLanguage: string | undefined;
  return (value) => {
    const current = language();
    if (!format || current !== formatLanguage) format = create(localesFor(current));
    formatLanguage = current;
    return format(value);
  };
}
