import { findFacts, listFields } from './envelope.js';
import { findContinuation } from './find-continuation.js';
import { findItems } from './find-items.js';
import { findTotals } from './find-totals.js';
import { keyReader } from './item-key.js';
import { parseLinkHeader } from './link-header.js';
import { loadJson, ResponseError } from './load-json.js';
import { nextAddress } from './next-address.js';
import { PageUrl } from './page-url.js';
import type { Page, PageLoader, PaginatorOptions } from './types.js';

/** How WordPress, Django REST and PostgREST answer a page past the end. */
const PAST_THE_END = [400, 404, 416];

/** Loads the pages of a `src`, whatever their shape. */
export function urlLoader<T>(
  src: string,
  limit: number,
  options: PaginatorOptions<T>,
): PageLoader<T> {
  const { params, itemKey, nextPath, totalPath, firstPage, credentials, timeout, traffic } =
    options;
  const urls = new PageUrl(src, params, limit);
  const keyOf = keyReader(itemKey || 'id');
  // Once a page has shown where the items are, later pages need not be told apart again.
  let { itemsPath } = options;

  const read = (body: unknown, response: Response, url: URL, first: boolean): Page<T> => {
    const refuse = (problem: string): Error => new ResponseError(url, response.status, problem);
    const fields = listFields(body);
    const { path, items = [], missing } = findItems<T>(fields, itemsPath, refuse);
    const facts = findFacts(fields, path);
    const { headers } = response;
    const links = parseLinkHeader(headers.get('link') ?? '');
    const totals = findTotals(facts, totalPath, headers, links, items.length, firstPage);
    const continuation = findContinuation(facts, nextPath, links, urls);
    const { more } = continuation;

    // HAL and Google leave an empty array out, which the rest of the response must bear out.
    const empty = first ? totals.total === 0 || (more && !itemsPath) : more !== undefined;
    if (missing && !empty && (first || fields.length > 1)) throw refuse(missing);
    // Spring counts from 0, so starting at 1 would silently lose a page.
    const second = facts.some(({ name, value }) => /^(page\.)?number$/.test(name) && value === 1);
    if (first && second && path === 'content' && urls.numbered && firstPage === undefined) {
      throw refuse('with its second page; set first-page="0"');
    }
    if (items.length) itemsPath ||= path;

    const base = new URL(response.url || url);
    const lastId = more || !path ? keyOf(items.at(-1)) : undefined;
    return {
      items,
      more: more ?? (first && continuation.suspected ? true : undefined),
      next: nextAddress(continuation, urls, { base, facts, lastId, empty: !items.length }),
      ...totals,
    };
  };

  return async (position, { signal, priority }) => {
    const own = urls.at(position);
    const url = position.url ? new URL(position.url) : own;
    const access =
      url.origin === own.origin
        ? { credentials }
        : { credentials: 'omit' as const, policyHeaders: false };
    const { offset, promisedBy } = position;
    try {
      const cache = position.isReread ? ('no-cache' as const) : undefined;
      const init = { signal, priority, timeout, cache, ...access };
      const { body, response } = await loadJson(url.href, init, traffic);
      if (response.status !== 204) return read(body, response, url, !offset && !promisedBy);
    } catch (error) {
      const guessed = offset && !promisedBy;
      if (!guessed || !PAST_THE_END.includes((error as ResponseError | null)?.status ?? 0))
        throw error;
    }
    return { items: [], more: false };
  };
}
