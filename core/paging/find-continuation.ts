import type { Field } from './envelope.js';
import { parseLinkHeader } from './link-header.js';
import type { PageUrl } from './page-url.js';

const NEXT =
  /(^|\.|hydra)next(page|\w*(url|uri|link|href|cursor|token|key|offset|marker))?(\.(href|url|link))?$/;
/** Names that some services give to the next page's cursor, and others to this page's. */
const MAYBE_NEXT = /(^|\.)((end)?cursor|after|continuation(token)?)$/;
const HAS_MORE = /(^|\.)(has)?(more|next)(page|items|results)?$/;
const IS_LAST = /(^|\.)(is)?last(page)?$/;

const TOTAL = /(^|\.|hydra)total(count|items|elements|results|records|entries|hits|size)?$/;
/** The total for Django REST, OData and json-server, but the page's own length for others. */
const MAYBE_TOTAL = /(^|\.)(count|items)$/;
const PAGE_COUNT = /(^|\.)((total|num|nb)?pages|totalpage|pagecount)$/;

export interface Continuation {
  /** Whether another page follows; `undefined` where the response does not say. */
  more?: boolean;
  link?: string;
  cursor?: string | number;
}

/** Reads what a response says about its next page: from the author's field, or among all facts. */
export function findContinuation(
  where: Field | Field[],
  headers: Headers,
  { numbered, takesCursor }: PageUrl,
): Continuation {
  const facts = [where].flat();
  const named = (names: RegExp): Field[] => facts.filter(({ name }) => names.test(name));
  const flag = (names: RegExp): boolean | undefined =>
    named(names).find(({ value }) => typeof value === 'boolean')?.value as boolean | undefined;

  let fields = Array.isArray(where)
    ? named(NEXT)
    : [where, { ...where, value: (where.value as { href?: unknown } | null)?.href }];
  if (!fields.length && takesCursor) fields = named(MAYBE_NEXT);
  const links = parseLinkHeader(headers.get('link') ?? '');
  const found: Continuation = { link: links.get('next') };
  if (found.link) found.more = true;
  else if (['prev', 'first', 'last'].some((relation) => links.has(relation))) found.more = false;

  for (const { name, value } of fields) {
    if (value === undefined || (value && typeof value === 'object')) continue;
    found.more ||= Boolean(value);
    if (!value || value === true) continue;
    const text = value as string;
    const isLink =
      !/cursor$|token$/.test(name) &&
      (/^https?:|\?/i.test(text) ||
        /(url|uri|link|href)$|links\./.test(name) ||
        (!takesCursor && !numbered && /\/|\.json/.test(text)));
    if (isLink) found.link ??= String(text);
    else found.cursor ??= text;
  }

  // Relay and Facebook send a cursor even with the last page.
  const last = flag(IS_LAST);
  found.more = flag(HAS_MORE) ?? (last === undefined ? found.more : !last);
  return found;
}

/** Reads how many items and pages there are in all, where a page of `length` items says so. */
export function findTotals(
  facts: Field[],
  headers: Headers,
  length: number,
): { total?: number; pageCount?: number } {
  const read = (names: RegExp, least: number, ...headerNames: string[]): number | undefined =>
    [
      ...facts.filter(({ name }) => names.test(name)).map(({ value }) => value),
      ...headerNames.map((name) => headers.get(name)),
    ]
      .filter((value) => typeof value === 'number' || (value && typeof value === 'string'))
      .map(Number)
      // A service that was told not to count sends 0 or -1.
      .find((count) => Number.isInteger(count) && count >= least);
  const lastLink = parseLinkHeader(headers.get('link') ?? '').get('last') ?? '';
  return {
    total:
      read(TOTAL, length, 'x-total-count', 'x-wp-total', 'x-total') ??
      read(MAYBE_TOTAL, length && length + 1),
    pageCount:
      read(PAGE_COUNT, Math.sign(length), 'x-wp-totalpages', 'x-total-pages') ??
      (Number(/[?&]_?page=(\d+)/.exec(lastLink)?.[1]) || undefined),
  };
}
