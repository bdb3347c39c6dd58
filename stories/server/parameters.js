import { HttpError } from './reply.js';

/**
 * Reads one parameter, or throws a 400 that names it.
 *
 * @template T
 * @typedef {(text: string, name: string) => T} Reader
 */

/**
 * Reads the parameters that have a reader. Blank ones, as forms send them, count as absent.
 *
 * @template {Record<string, Reader<unknown>>} Readers
 * @param {URLSearchParams} query
 * @param {Readers} readers
 * @returns {{ [Name in keyof Readers]?: ReturnType<Readers[Name]> }}
 */
export function readParameters(query, readers) {
  const values = {};
  for (const [name, read] of Object.entries(readers)) {
    const text = query.get(name)?.trim();
    if (text) values[name] = read(text, name);
  }
  return values;
}

/**
 * @param {number} least
 * @param {number} [most]
 * @returns {Reader<number>}
 */
export function number(least, most = Number.MAX_SAFE_INTEGER) {
  return (text, name) => {
    const value = Number(text);
    if (value >= least && value <= most) return value;
    throw invalid(name, `a number from ${least} to ${most}`, text);
  };
}

/** @type {typeof number} */
export function wholeNumber(least, most) {
  return (text, name) => {
    const value = number(least, most)(text, name);
    if (Number.isInteger(value)) return value;
    throw invalid(name, 'a whole number', text);
  };
}

/**
 * @template T
 * @param {Record<string, T>} meanings What each lower-case word stands for.
 * @param {Reader<T>} [readNumber] For a parameter that takes numbers as well.
 * @returns {Reader<T>}
 */
export function keyword(meanings, readNumber) {
  return (text, name) => {
    const word = text.toLowerCase();
    if (Object.hasOwn(meanings, word)) return meanings[word];
    if (readNumber && !Number.isNaN(Number(text))) return readNumber(text, name);
    const words = Object.keys(meanings).join(', ');
    throw invalid(name, `${readNumber ? 'a number or ' : ''}one of ${words}`, text);
  };
}

/** @type {Reader<boolean>} */
export const flag = keyword({ on: true, true: true, 1: true, off: false, false: false, 0: false });

/**
 * @param {string} body
 * @returns {Record<string, unknown>}
 */
export function readJsonObject(body) {
  let value;
  try {
    value = JSON.parse(body);
  } catch (error) {
    throw new HttpError(400, `The body must be JSON: ${error.message}`);
  }
  if (value && typeof value === 'object' && !Array.isArray(value)) return value;
  throw new HttpError(400, 'The body must be a JSON object');
}

/**
 * @param {string} name
 * @param {string} accepts
 * @param {unknown} value
 */
export function invalid(name, accepts, value) {
  return new HttpError(400, `${name} must be ${accepts}; got ${JSON.stringify(value)}`);
}
