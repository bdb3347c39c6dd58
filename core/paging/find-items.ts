import { fieldAt, listPaths, named, type Field } from './envelope.js';

/** Arrays that come beside the items in JSON:API, Laravel, Spring, MyBatis and search engines. */
const NOT_ITEMS =
  /(^|\.)(links|meta|included|errors|warnings|sort|orders|facets|navigatepagenums)(\.|$)/;
/** Those of them that are the items where there is no other array. */
const ITEMS_IF_ALONE = /^((data|embedded)\.)?(orders|links)$/;

export interface FoundItems<T> {
  path: string;
  items?: T[];
  /** What to tell the author, unless the response turns out to be an empty page. */
  missing?: string;
}

/** Finds a response's items, or throws `refuse(problem)` rather than guess. */
export function findItems<T>(
  fields: Field[],
  itemsPath: string | null | undefined,
  refuse: (problem: string) => Error,
): FoundItems<T> {
  const candidates = itemsPath ? [fieldAt(fields, itemsPath)] : findArrays(fields);
  const { path = '', value } = candidates[0] ?? {};
  const items = Array.isArray(value) ? (value as T[]) : undefined;
  const failure = !items?.length && findFailure(fields, !items);
  if (failure) throw refuse(`with an error: ${failure}`);
  if (candidates.length > 1) {
    throw refuse(`with several arrays (${listPaths(candidates)}); set items-path to one`);
  }
  // Go writes an empty array as null.
  if (items || value === null) return { path, items };
  const missing = `with no array${path && ` at "${path}"`} (found ${listPaths(fields)}); set items-path`;
  if (value !== undefined) throw refuse(missing);
  return { path, missing };
}

function findArrays(fields: Field[]): Field[] {
  const arrays = fields.filter(({ value }) => Array.isArray(value));
  const likely = arrays.filter(({ name }) => !NOT_ITEMS.test(name));
  return likely.length ? likely : named(arrays, ITEMS_IF_ALONE);
}

/** What a response without items says went wrong although its status is 200, if anything. */
function findFailure(fields: Field[], noArray: boolean): string | undefined {
  const read = (names: RegExp): unknown => named(fields, names)[0]?.value;
  const says = (value: unknown, words: RegExp): boolean =>
    ['string', 'number'].includes(typeof value) && words.test(value as string);
  const error = [read(/^errors?$/)].flat()[0];
  const code = read(/^(err(or)?|status)?code$/);
  const message = read(/^(err(or)?)?(msg|message)$/);
  // Services disagree on which code is success, but say so in words when it is an unusual one.
  const badCode = says(code, /^(?!0+$|200$|ok$|success$)./i);
  const failed =
    ((badCode || (noArray && message)) && !says(message, /^ok$|^success|成功$/i)) ||
    read(/^(ok|success)$/) === false ||
    says(read(/^status$/), /^(error|fail|[45]\d\d$)/i) ||
    (error && JSON.stringify(error) !== '{}');
  return failed ? JSON.stringify({ code, message, error }).slice(0, 200) : undefined;
}
