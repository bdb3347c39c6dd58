import type { PropertyDeclaration } from '@lit/reactive-element';
import { parseDuration } from '../../core/options/parse-duration.js';

/**
 * A reactive property that reads loose input. Frameworks hand the text of an attribute to the
 * property of the same name, so both go through one `read`.
 */
export interface Setting<T = unknown> extends PropertyDeclaration {
  /** The value while the setting is absent, blank or bad. */
  fallback: T;
  /** Completes "… must be", in the message about a bad value. */
  accepts: string;
  /** The clean value, or `undefined` for a bad one. Never given `null` or `undefined`. */
  read(value: unknown): T | undefined;
}

/** A setting whose value is text, or a number standing for its text. Blank means absent. */
export function setting<T, F = T>(
  fallback: F,
  accepts: string,
  parse: (text: string) => T | undefined,
): Setting<T | F> {
  const read = (value: unknown): T | F | undefined => {
    if (typeof value !== 'string' && typeof value !== 'number') return undefined;
    const text = String(value).trim();
    return text ? parse(text) : fallback;
  };
  return { fallback, accepts, read };
}

/** Milliseconds, from `300`, `300ms` or `1.5s`. */
export function duration<F>(fallback: F): Setting<number | F> {
  return setting(fallback, 'a duration such as 300, 300ms or 1.5s', parseDuration);
}

const parseEndless = (text: string): number | undefined =>
  /^infinity$/i.test(text) ? Infinity : parseDuration(text);

/** A duration that may be `Infinity`. */
export function lifespan(): Setting<number | undefined> {
  return setting(undefined, 'a duration such as 500ms or 5m, or Infinity', parseEndless);
}

/** The same but above 0, since no deadline can be met in no time. */
export function deadline(): Setting<number | undefined> {
  const accepts = 'a duration above 0, such as 500ms or 30s';
  return setting(undefined, accepts, (text) => parseEndless(text) || undefined);
}

export function wholeNumber<F>(fallback: F, least = 0): Setting<number | F> {
  return setting(fallback, `a whole number from ${least}`, (text) => {
    const value = Number(text);
    return Number.isInteger(value) && value >= least ? value : undefined;
  });
}

/** A length, from `120` or `120px`. */
export function pixels<F>(fallback: F): Setting<number | F> {
  return setting(fallback, 'a number of pixels such as 200 or 200px', (text) =>
    /^(\d+|\d*\.\d+)\s*(px)?$/i.test(text) ? parseFloat(text) : undefined,
  );
}

/** One of some lower-case words, in any case. The first is the default. */
export function keyword<const T extends string>(...words: [T, ...T[]]): Setting<T> {
  return setting(words[0], `one of ${words.join(', ')}`, (text) =>
    words.find((word) => word === text.toLowerCase()),
  );
}

/** On when present. Templates print a false value as `="false"`, so that is off. */
export function flag(): Setting<boolean> {
  return {
    fallback: false,
    accepts: 'present or absent',
    read: (value) => (typeof value === 'string' ? !/^\s*false\s*$/i.test(value) : Boolean(value)),
  };
}
