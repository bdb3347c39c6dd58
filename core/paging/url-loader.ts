import { fieldAt, findArrays, findFacts, findFailure, listFields } from './envelope.js';
import { findContinuation, findTotals } from './find-continuation.js';
import { keyReader } from './item-key.js';
import { loadJson, ResponseError } from './load-json.js';
import { PageUrl } from './page-url.js';
import type { Page, PageLoader, PaginatorOptions } from './types.js';

/** How WordPress and Django REST answer a page past the end. */
const PAST_THE_END = [400, 404, 416];

/** Loads the pages of a `src`, whatever their shape. */
export function urlLoader<T>(
  src: string,
  limit: number,
  options: PaginatorOptions<T>,
): PageLoader<T> {
  const { nextPath, totalPath, credentials, timeout, traffic } = options;
  const urls = new PageUrl(src, options.params, limit);
  const keyOf = keyReader(options.itemKey || 'id');
  // Once a page has shown where the items are, later pages need not be told apart again.
  let { itemsPath } = options;

  return async (position, { signal, priority }) => {
    const own = urls.at(position);
    const url = position.url ? new URL(position.url) : own;
    const trust =
      url.origin === own.origin
        ? { credentials }
        : { credentials: 'omit' as const, policyHeaders: false };
    const first = !position.offset && !position.promisedBy;
    const loaded = await loadJson(url.href, { signal, priority, timeout, ...trust }, traffic).catch(
      (error: unknown) => {
        const guessed = position.offset && !position.promisedBy;
        if (guessed && error instanceof ResponseError && PAST_THE_END.includes(error.status))
          return;
        throw error;
      },
    );
    if (!loaded || loaded.response.status === 204) return { items: [], more: false };
    const { body, response } = loaded;
    const refuse = (problem: string): Error => new ResponseError(url, response.status, problem);

    const fields = listFields(body);
    const arrays = itemsPath ? [fieldAt(body, itemsPath)] : findArrays(fields);
    const { path = '', value } = arrays[0] ?? {};
    const items = Array.isArray(value) ? (value as T[]) : [];
    const failure = !items.length && findFailure(fields);
    if (failure) throw refuse(`with an error: ${failure}`);
    if (arrays.length > 1) {
      throw refuse(`with several arrays (${listPaths(arrays)}); set items-path to one`);
    }

    const facts = findFacts(fields, path);
    const totals = findTotals(
      totalPath ? [{ ...fieldAt(body, totalPath), name: 'total' }] : facts,
      response.headers,
      items.length,
    );
    const { more, link, cursor } = findContinuation(
      nextPath ? fieldAt(body, nextPath) : facts,
      response.headers,
      urls,
    );

    // HAL and Google leave an empty array out, and Go writes it as null.
    const emptied = first
      ? totals.total === 0 || (!itemsPath && more)
      : more !== undefined || fields.length === 1;
    if (!Array.isArray(value) && value !== null && !(value === undefined && emptied)) {
      const found = listPaths(fields.slice(1)) || JSON.stringify(body);
      throw refuse(`with no array${path && ` at "${path}"`} (found ${found}); set items-path`);
    }
    // Spring counts from 0, so starting at 1 would silently lose a page.
    const skipped = facts.some(({ name, value }) => /^(page\.)?number$/.test(name) && value === 1);
    if (
      skipped &&
      first &&
      urls.numbered &&
      path === 'content' &&
      options.firstPage === undefined
    ) {
      throw refuse('with its second page; set first-page="0"');
    }
    if (items.length) itemsPath ||= path;

    const page: Page<T> = { items, more, ...totals };
    // Placeholders outrank a link, which behind a proxy often names the wrong host.
    if (link && (!urls.numbered || position.url || !items.length)) {
      page.next = follow(link, new URL(response.url || url));
    } else if (urls.takesCursor && cursor !== undefined) {
      page.next = { cursor };
    } else if (!urls.numbered) {
      // Stripe's cursor, and that of a bare array, is the last id.
      const lastId = urls.takesCursor && (more || !path) && keyOf(items.at(-1));
      const unread = facts.filter(
        ({ name, value }) =>
          value &&
          typeof value === 'string' &&
          /^(?!.*(prev|sync|start)).*(next|cursor|token|marker|scroll)/.test(name),
      );
      if (first && unread.length) page.more ??= true;
      const fix = urls.takesCursor
        ? 'set next-path'
        : 'put {page}, {offset} or {cursor} in src, or set next-path';
      page.next = lastId
        ? { cursor: lastId }
        : {
            obstacle: `${url.href} has more pages but no link to them (found ${listPaths(facts.slice(1))}); ${fix}`,
          };
    }
    return page;
  };
}

function listPaths(fields: { path: string }[]): string {
  return fields
    .slice(0, 12)
    .map(({ path }) => path)
    .join(', ');
}

function follow(link: string, base: URL): Page<never>['next'] {
  const url = URL.canParse(link, base) ? new URL(link, base) : undefined;
  if (!url || ![base.protocol, 'http:', 'https:'].includes(url.protocol)) {
    return { obstacle: `${base.href} links to "${link}", which is no HTTP URL; set next-path` };
  }
  // Laravel's links hold the page alone, and would drop a search from the second page on.
  if (
    url.origin + url.pathname === base.origin + base.pathname &&
    /^\?page=\d+$/.test(url.search)
  ) {
    for (const [name, value] of base.searchParams) {
      if (name !== 'page') url.searchParams.append(name, value);
    }
  }
  return { url: url.href };
}
