import { keyReader } from './item-key.js';

type Replacer = (key: string, value: unknown) => unknown;

/** Compares as JSON. What JSON cannot express, such as a cycle, counts as different. */
function sameData(one: unknown, other: unknown, replacer?: Replacer): boolean {
  try {
    return one === other || JSON.stringify(one, replacer) === JSON.stringify(other, replacer);
  } catch {
    return false;
  }
}

/** Tells apart by identity what JSON would write as `{}` whatever it holds, such as a `File`. */
function numberOpaque(): Replacer {
  const numbers = new Map<unknown, number>();
  return (_, value) => {
    if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
    if (value.constructor === Object || Object.keys(value).length) return value;
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return [numbers.get(value)];
  };
}

/** Drops what earlier pages held, as when new rows at the server shift every page. */
export class RepeatFilter<T> {
  readonly #itemKey: string;
  readonly #keyOf: (item: unknown) => string | undefined;
  readonly #seen = new Set<string>();
  #lastPage: readonly T[] = [];

  constructor(itemKey: string) {
    this.#itemKey = itemKey;
    this.#keyOf = keyReader(itemKey);
  }

  /** The page's new items. With a `counted` end, no repeat can go on for ever. */
  take(items: readonly T[], counted: boolean): T[] {
    const inPage = new Map<string, T>();
    const fresh = items.filter((item) => {
      const key = this.#keyOf(item);
      if (key === undefined) return true;
      if (!inPage.has(key)) return inPage.set(key, item) && !this.#seen.has(key);
      if (sameData(inPage.get(key), item)) return false;
      throw new Error(
        `Different items of one page have the ${this.#itemKey} "${key}"; set item-key to what is unique`,
      );
    });
    // Items without ids can be told from a repeat only as a whole page. Plain values do recur.
    const mayRecur = counted && typeof items[0] !== 'object';
    if (!mayRecur && !inPage.size && sameData(items, this.#lastPage, numberOpaque())) return [];
    for (const key of inPage.keys()) this.#seen.add(key);
    this.#lastPage = items;
    return fresh;
  }

  /** How many of the pages taken it can still tell: without ids, only the last. */
  get pagesKnown(): number {
    return this.#seen.size ? Infinity : 1;
  }

  /** What has moved up into a page that was taken before: the items after the last one it had. */
  takeMovedUp(items: readonly T[]): T[] {
    const isKnown = (item: T): boolean => {
      const key = this.#keyOf(item);
      if (key !== undefined) return this.#seen.has(key);
      return this.#lastPage.some((other) => sameData(item, other, numberOpaque()));
    };
    let start = items.length;
    while (start && !isKnown(items[start - 1]!)) start--;
    const movedUp = this.take(items.slice(start), true);
    this.#lastPage = items;
    return movedUp;
  }

  clear(): void {
    this.#seen.clear();
    this.#lastPage = [];
  }
}
