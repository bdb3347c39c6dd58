import { fieldAt, named, type Field } from './envelope.js';
import type { Links } from './link-header.js';

const TOTAL = /(^|\.|hydra)total(count|items|elements|results|records|entries|hits|size)?$/;
/** The total for Django REST, OData and json-server, but the page's own length for others. */
const MAYBE_TOTAL = /(^|\.)(count|items)$/;
const PAGE_COUNT = /(^|\.)((total|num|nb)?pages|totalpage|pagecount)$/;

/** The first value that is a count. A service that was told not to count sends 0 or -1. */
function firstCount(values: unknown[], least: number): number | undefined {
  return values
    .filter((value) => typeof value === 'number' || (value && typeof value === 'string'))
    .map(Number)
    .find((count) => Number.isInteger(count) && count >= least);
}

/** Reads how many items and pages there are in all, where a page of `length` items says so. */
export function findTotals(
  facts: Field[],
  totalPath: string | null | undefined,
  headers: Headers,
  links: Links,
  length: number,
  firstPage = 1,
): { total?: number; pageCount?: number } {
  const values = (names: RegExp, ...headerNames: string[]): unknown[] => [
    ...named(facts, names).map(({ value }) => value),
    ...headerNames.map((name) => headers.get(name)),
  ];
  if (totalPath) return { total: firstCount([fieldAt(facts, totalPath).value], length) };
  const lastPage = /[?&]_?page=(\d+)/.exec(links.get('last') ?? '')?.[1];
  const linkedPages = Number(lastPage) + 1 - firstPage;
  return {
    total:
      firstCount(values(TOTAL, 'x-total-count', 'x-wp-total', 'x-total'), length) ??
      firstCount(values(MAYBE_TOTAL), length && length + 1),
    pageCount: firstCount(
      [...values(PAGE_COUNT, 'x-wp-totalpages', 'x-total-pages'), linkedPages],
      Math.sign(length),
    ),
  };
}
