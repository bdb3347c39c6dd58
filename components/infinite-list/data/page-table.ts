import type { Page } from '../../../core/paging/types.js';
import type { Range } from '../types.js';
import type { Collection, KeyReader } from './collection.js';

/** Beyond this many items, the pages farthest from the viewport are dropped. */
export const MAX_ITEMS = 1000;

/**
 * The loaded pages of a sparse list, numbered from 0. Page `n` starts at item `n * pageLength`, so
 * every page but the last must have the same length. `put` throws for one that does not.
 */
export class PageTable<T> implements Collection<T> {
  readonly isSparse = true;
  readonly keyOf: KeyReader;
  readonly #pages = new Map<number, T[]>();
  #pageLength = 0;
  #length = 0;
  /**
   * The last total that the server sent. `length` differs if the pages have shown it to be wrong.
   */
  #statedTotal?: number;

  constructor(keyOf: KeyReader) {
    this.keyOf = keyOf;
  }

  get length(): number {
    return this.#pageLength && this.#length;
  }

  /** How many items a full page has, or 0 until the first page arrives. */
  get pageLength(): number {
    return this.#pageLength;
  }

  get isComplete(): boolean {
    return this.#pageLength > 0 && this.#pages.size * this.#pageLength >= this.#length;
  }

  has(index: number): boolean {
    const page = this.#pages.get(this.pageOf(index));
    return !!page && index < this.#length && index % this.#pageLength < page.length;
  }

  at(index: number): T | undefined {
    return this.#pages.get(this.pageOf(index))?.[index % this.#pageLength];
  }

  toArray(): readonly T[] {
    return [...this.#pages].sort(([one], [other]) => one - other).flatMap(([, items]) => items);
  }

  update(item: T): boolean {
    const key = this.keyOf(item);
    for (const items of this.#pages.values()) {
      const at = items.findIndex((old) => old === item || (key && this.keyOf(old) === key));
      if (at < 0) continue;
      items[at] = item;
      return true;
    }
    return false;
  }

  pageOf(index: number): number {
    return Math.floor(index / this.#pageLength);
  }

  hasPage(page: number): boolean {
    return this.#pages.has(page);
  }

  rangeOf(page: number): Range {
    const start = page * this.#pageLength;
    return [start, Math.min(start + this.#pageLength, this.#length)];
  }

  /**
   * Whether a page shows that the server has added or removed items since the others were loaded.
   */
  isContradictedBy(number: number, { items, total = this.#statedTotal }: Page<T>): boolean {
    if (total !== this.#statedTotal) return this.#pages.size > 0;
    const keys = new Set(items.map(this.keyOf));
    keys.delete(undefined);
    const neighbours = [number - 1, number + 1].flatMap((n) => this.#pages.get(n) ?? []);
    return neighbours.some((item) => keys.has(this.keyOf(item)));
  }

  /**
   * Stores a page that was requested with `limit`. Throws if it does not fit with the other pages.
   */
  put(number: number, { items, total, more }: Page<T>, limit: number): void {
    if (total !== undefined && total !== this.#statedTotal)
      this.#length = this.#statedTotal = total;
    // A server may send fewer items than were asked for, or more.
    const isCapped = items.length > 0 && items.length < this.#length;
    const pageLength = this.#pageLength || Math.max(items.length, isCapped ? 0 : limit);
    const start = number * pageLength;
    if (number && start >= this.#length) return;

    const end = start + items.length;
    const isLast = start + pageLength >= this.#length;
    const endsList = more === false && (items.length > 0 || this.has(start - 1));
    const isFull = items.length === pageLength;
    if (items.length > pageLength || !(isFull || endsList || (isLast && !more))) {
      throw new Error(
        `The page from item ${start + 1} has ${items.length} items, where a total of ${this.#length} and pages of ${pageLength} were expected; sparse needs a true total and pages of one length`,
      );
    }
    this.#checkNotRepeated(number, items);
    // If the list may continue past its total, add one placeholder, which will load the next page.
    const goesOn = isFull && !endsList && (more || end > this.#length);
    if (isLast || endsList) this.#length = goesOn ? end + 1 : end;
    this.#pageLength = pageLength;
    this.#pages.set(number, [...items]);
  }

  /** Drops every page but those that `keeps` accepts. */
  retain(keeps: (page: number) => boolean): void {
    for (const page of this.#pages.keys()) if (!keeps(page)) this.#pages.delete(page);
  }

  /** Drops the pages that are farthest from the `wanted` ones, if there are too many. */
  trim(wanted: readonly number[]): void {
    const distance = (page: number): number => Math.min(...wanted.map((n) => Math.abs(n - page)));
    const room = Math.max(Math.ceil(MAX_ITEMS / this.#pageLength), wanted.length + 2);
    const nearest = [...this.#pages.keys()].sort((one, other) => distance(one) - distance(other));
    for (const page of nearest.slice(room)) this.#pages.delete(page);
  }

  #checkNotRepeated(number: number, [first]: readonly T[]): void {
    const key = this.keyOf(first);
    for (const [other, items] of this.#pages) {
      if (other !== number && key !== undefined && this.keyOf(items[0]) === key)
        throw new Error('Two pages have the same items; check the placeholders in src');
    }
  }
}
