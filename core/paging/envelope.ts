import { pathReader } from './read-path.js';

/** Levels of objects searched: enough for `data.repository.issues.pageInfo.endCursor`. */
const DEPTH = 5;

/** Arrays that come beside the items in JSON:API, Laravel, Spring, MyBatis and search engines. */
const NOT_ITEMS =
  /(^|\.)(links|meta|included|errors|warnings|sort|orders|facets|navigatepagenums)(\.|$)/;

/** Objects that hold facts about paging. Elsewhere, a `total` may as well be a price. */
const ABOUT_PAGING = /meta|pag|link|info|cursor|view/;

export interface Field {
  path: string;
  /** The path in lower-case letters and dots: `next_page`, `nextPage` and `NextPage` are one. */
  name: string;
  value: unknown;
}

/** The members of a response at any depth outside arrays, the shallowest first. */
export function listFields(body: unknown): Field[] {
  const fields: Field[] = [{ path: '', name: '', value: body }];
  for (const { path, value } of fields) {
    if (!value || typeof value !== 'object' || Array.isArray(value)) continue;
    if (path.split('.').length >= DEPTH) continue;
    for (const [key, member] of Object.entries(value)) {
      fields.push(field(path ? `${path}.${key}` : key, member));
    }
  }
  return fields;
}

/** The field at a path that the author gave. */
export function fieldAt(body: unknown, path: string): Field {
  return field(path, pathReader(path)(body));
}

function field(path: string, value: unknown): Field {
  return { path, value, name: path.toLowerCase().replace(/[^a-z.]/g, '') };
}

/** The arrays that could be the items. */
export function findArrays(fields: Field[]): Field[] {
  const arrays = fields.filter(({ value }) => Array.isArray(value));
  // An endpoint for orders or links has nothing else, but a list of errors is never the items.
  const likely = arrays.filter(({ name }) => !NOT_ITEMS.test(name));
  return likely.length
    ? likely
    : arrays.filter(({ name }) => /^(data\.)?(orders|links)$/.test(name));
}

/** The fields that may describe the paging: those beside or above the items, or in `meta` and its like. */
export function findFacts(fields: Field[], itemsPath: string): Field[] {
  return fields.filter(({ path, name }) => {
    const parent = path.slice(0, path.lastIndexOf('.') + 1);
    return itemsPath.startsWith(parent) || ABOUT_PAGING.test(name) || /odata|next\./.test(name);
  });
}

/** What a response says went wrong although its status is 200, if anything. */
export function findFailure(fields: Field[]): string | undefined {
  const read = (names: RegExp): unknown => fields.find(({ name }) => names.test(name))?.value;
  const error = [read(/^errors?$/)].flat()[0];
  const code = read(/^(err(or)?|status)?code$/) as string | undefined;
  const message = read(/^(err(or)?)?(msg|message)$/) as string | undefined;
  // Services disagree on which code is success, but say so in words when it is an unusual one.
  const badCode =
    /^-?[1-9]\d*$/.test(JSON.stringify(code ?? 0).replaceAll('"', '')) &&
    Number(code) !== 200 &&
    !/^"(ok|success.*|.*成功)"$/i.test(JSON.stringify(message));
  const failed =
    badCode ||
    read(/^(ok|success)$/) === false ||
    /^"(error|fail.*)"$/i.test(JSON.stringify(read(/^status$/))) ||
    (error && JSON.stringify(error) !== '{}');
  return failed ? JSON.stringify({ code, message, error }).slice(0, 200) : undefined;
}
