import type { Range } from '../types.js';
import type { KeyReader } from './collection.js';

/** How many items past the range to search for its rows, which new rows may have pushed down. */
const SEARCH_DISTANCE = 200;

/** Reads pages, numbered from 0. `next` continues after the page that `goTo` returned. */
export interface PageReader<T> {
  goTo(page: number): Promise<readonly T[]>;
  /** Returns an empty array at the end. */
  next(): Promise<readonly T[]>;
}

/**
 * Reloads the pages that hold a range of `items`. Returns the old items before those pages,
 * followed by the reloaded pages. Later items are dropped, and load again when they are needed.
 *
 * The server may have added or removed rows, so page numbers alone cannot say where the new pages
 * join the old items. They are joined at two consecutive items that both contain. If no such pair
 * comes before the range, the search starts again from an earlier page.
 */
export async function reread<T>(
  reader: PageReader<T>,
  items: readonly T[],
  [start, end]: Range,
  pageLength: number,
  keyOf: KeyReader,
): Promise<T[]> {
  const indexes = new Map(items.map((item, index) => [keyOf(item), index]));
  indexes.delete(undefined);
  const oldIndexOf = (item: T | undefined): number => indexes.get(keyOf(item)) ?? NaN;

  let page: readonly T[] = [];
  let joinIndex = NaN;
  for (let pagesBack = 1; !(joinIndex <= start); pagesBack *= 4) {
    const number = indexes.size ? Math.max(0, Math.floor(start / pageLength) - pagesBack) : 0;
    page = await reader.goTo(number);
    const shared = page.find((item, n, all) => oldIndexOf(item) + 1 === oldIndexOf(all[n + 1]));
    joinIndex = number ? oldIndexOf(shared) : 0;
  }

  // If a page repeats an item, the map keeps its first position and its latest value.
  const result = new Map<unknown, T>();
  const add = (item: T): unknown => result.set(keyOf(item) ?? Symbol(), item);
  items.slice(0, joinIndex).forEach(add);
  let hasPassedRange = !indexes.size;
  while (page.length) {
    page.forEach(add);
    hasPassedRange ||= page.some((item) => oldIndexOf(item) >= end - 1);
    if (result.size >= end + (hasPassedRange ? 0 : SEARCH_DISTANCE)) break;
    page = await reader.next();
  }
  return [...result.values()];
}
