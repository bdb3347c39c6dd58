import type { EditableCollection, KeyReader } from './collection.js';

/** How many items are passed to one `splice` call. */
const MAX_ARGUMENTS = 10_000;

/**
 * A list of items that are all in memory. The caller's array is copied and indexed only when an
 * edit requires it, so assigning a million items takes constant time.
 */
export class ItemStore<T> implements EditableCollection<T> {
  readonly isSparse = false;
  readonly keyOf: KeyReader;
  #items: T[];
  /** Whether `#items` is still the caller's array. */
  #isBorrowed = true;
  #byKey?: Map<string, T>;

  constructor(keyOf: KeyReader, items: readonly T[] = []) {
    this.keyOf = keyOf;
    this.#items = items as T[];
  }

  get length(): number {
    return this.#items.length;
  }

  get total(): number | undefined {
    return this.length;
  }

  has(index: number): boolean {
    return index >= 0 && index < this.length;
  }

  at(index: number): T | undefined {
    return this.#items[index];
  }

  toArray(): readonly T[] {
    return this.#items;
  }

  replace(items: readonly T[]): void {
    this.#items = items as T[];
    this.#isBorrowed = true;
    this.#byKey = undefined;
  }

  add(items: readonly T[], at: number): boolean {
    const fresh = new Map<unknown, T>();
    items.forEach((item, n) => {
      const key = this.keyOf(item);
      if (key === undefined || !this.#overwrite(key, item)) fresh.set(key ?? n, item);
    });
    this.#insert([...fresh.values()], at);
    return items.length > 0;
  }

  update(item: T): boolean {
    const key = this.keyOf(item);
    return key === undefined ? this.#items.includes(item) : this.#overwrite(key, item);
  }

  remove(key: string): boolean {
    const index = this.#indexOf(key) ?? this.#unkeyedIndex(Number(key));
    if (index === undefined) return false;
    this.#writable().splice(index, 1);
    this.#keyIndex().delete(key);
    return true;
  }

  /** Adds a page at the start or the end, skipping items that are already present. */
  protected addPage(page: readonly T[], atStart: boolean): void {
    // The paginator removes duplicates between pages, so only assigned or added items can clash.
    const known = this.#isBorrowed && this.#items.length ? this.#keyIndex() : this.#byKey;
    const fresh = known ? page.filter((item) => !known.has(this.keyOf(item)!)) : page;
    this.#insert(fresh, atStart ? 0 : this.length);
  }

  #overwrite(key: string, item: T): boolean {
    const index = this.#indexOf(key);
    if (index === undefined) return false;
    this.#writable()[index] = item;
    this.#keyIndex().set(key, item);
    return true;
  }

  #indexOf(key: string): number | undefined {
    const item = this.#keyIndex().get(key);
    const index = item === undefined ? -1 : this.#items.indexOf(item);
    return index < 0 ? undefined : index;
  }

  /** The key of an item without an id is its index. */
  #unkeyedIndex(index: number): number | undefined {
    return index in this.#items && this.keyOf(this.at(index)) === undefined ? index : undefined;
  }

  #insert(fresh: readonly T[], at: number): void {
    const items = this.#writable();
    // Spreading a long array into `splice` would overflow the stack.
    for (let n = 0; n < fresh.length; n += MAX_ARGUMENTS)
      items.splice(at + n, 0, ...fresh.slice(n, n + MAX_ARGUMENTS));
    if (this.#byKey) this.#addToIndex(fresh);
  }

  #writable(): T[] {
    if (this.#isBorrowed) this.#items = [...this.#items];
    this.#isBorrowed = false;
    return this.#items;
  }

  #keyIndex(): Map<string, T> {
    if (!this.#byKey) {
      this.#byKey = new Map();
      this.#addToIndex(this.#items);
    }
    return this.#byKey;
  }

  #addToIndex(items: readonly T[]): void {
    for (const item of items) {
      const key = this.keyOf(item);
      if (key !== undefined) this.#byKey!.set(key, item);
    }
  }
}
