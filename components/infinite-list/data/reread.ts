import type { Range } from '../types.js';
import type { KeyReader } from './collection.js';

/** How many items past the range the rows that were in it are looked for, after new ones came. */
const SEARCH_DISTANCE = 200;

/** Pages that are counted from 0. `next` goes on from the page that `goTo` gave. */
export interface PageReader<T> {
  goTo(page: number): Promise<readonly T[]>;
  /** Gives no items at the end. */
  next(): Promise<readonly T[]>;
}

/**
 * Reads again the pages that hold a range of `items`, and returns the new list: the old items before
 * those pages, then the pages. Later items are left out, to be loaded again when they are needed.
 *
 * Rows may have come or gone on the server, so the pages are joined to the old items where two
 * neighbours are found in both. If there is no such place before the range, it starts further back.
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

  // A map keeps the place of a row that a page repeats, and takes its new value.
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
