import { checkFunction } from '../check.js';
import { invalid } from '../invalid.js';
import { toRecord } from './params.js';
import type { PageLoader, PageResult, PageSource, Params } from './types.js';

/** Loads pages through the author's own function. */
export function sourceLoader<T>(
  source: PageSource<T>,
  limit: number,
  given: Params | null | undefined,
): PageLoader<T> {
  checkFunction('source', source);
  const params = toRecord(given);
  return async ({ page, offset, cursor }, { signal = new AbortController().signal }) => {
    const result = await source({ page, offset, limit, cursor, params, signal });
    const { items, next, total } = (
      Array.isArray(result) ? { items: result } : Object(result)
    ) as PageResult<T>;
    if (!Array.isArray(items)) throw invalid('The items from source', 'an array', items);
    return {
      items,
      more: next === undefined ? undefined : Boolean(next) || next === 0,
      next: next === undefined || next === true ? undefined : { cursor: next },
      total: total != null && Number(total) >= items.length ? Number(total) : undefined,
    };
  };
}
