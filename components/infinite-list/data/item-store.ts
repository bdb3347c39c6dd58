import type { EditableCollection, KeyReader } from './collection.js';

/**
 * A list of items that are all in memory. The caller's array is copied and indexed only when an
 * edit requires it, so assigning a million items takes constant time.
 */
export class ItemStore<T> implements EditableCollection<T> {
  readonly isSparse = false;
  readonly keyOf: KeyReader;
  /** Items added at the start, in reverse order, so that prepending is a cheap `push`. */
  #front: T[] = [];
  #rest: T[];
  /** Whether `#rest` is still the caller's array. */
  #isBorrowed = true;
  #byKey?: Map<string, T>;

  constructor(keyOf: KeyReader, items: readonly T[] = []) {
    this.keyOf = keyOf;
    this.#rest = items as T[];
  }

  get length(): number {
    return this.#front.length + this.#rest.length;
  }

  get total(): number | undefined {
    return this.length;
  }

  has(index: number): boolean {
    return index >= 0 && index < this.length;
  }

  at(index: number): T | undefined {
    const { length } = this.#front;
    return index < length ? this.#front[length - 1 - index] : this.#rest[index - length];
  }

  toArray(): readonly T[] {
    if (this.#front.length) {
      this.#rest = this.#front.reverse().concat(this.#rest);
      this.#front = [];
      this.#isBorrowed = false;
    }
    return this.#rest;
  }

  replace(items: readonly T[]): void {
    this.#front = [];
    this.#rest = items as T[];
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
    return key === undefined ? this.toArray().includes(item) : this.#overwrite(key, item);
  }

  remove(key: string): boolean {
    const [array, at] = this.#find(key) ?? this.#findUnkeyed(Number(key)) ?? [];
    array?.splice(at!, 1);
    this.#byKey!.delete(key);
    return !!array;
  }

  /** Adds a page at the start or the end, skipping items that are already present. */
  protected addPage(page: readonly T[], atStart: boolean): void {
    // The paginator removes duplicates between pages, so only assigned or added items can clash.
    const known = this.#isBorrowed && this.#rest.length ? this.#keyIndex() : this.#byKey;
    const fresh = known ? page.filter((item) => !known.has(this.keyOf(item)!)) : page;
    this.#insert(fresh, atStart ? 0 : this.length);
  }

  #overwrite(key: string, item: T): boolean {
    const [array, at] = this.#find(key) ?? [];
    if (array) this.#byKey!.set(key, (array[at!] = item));
    return !!array;
  }

  /** Returns the writable array that holds the item with this key, and the item's index in it. */
  #find(key: string): [array: T[], at: number] | undefined {
    const item = this.#keyIndex().get(key);
    if (item === undefined) return undefined;
    const inFront = this.#front.lastIndexOf(item);
    if (inFront >= 0) return [this.#front, inFront];
    const at = this.#rest.indexOf(item);
    return at < 0 ? undefined : [this.#writableRest(), at];
  }

  /** The key of an item without an id is its index. */
  #findUnkeyed(index: number): [array: T[], at: number] | undefined {
    const isUnkeyed = index in this.toArray() && this.keyOf(this.at(index)) === undefined;
    return isUnkeyed ? [this.#writableRest(), index] : undefined;
  }

  #insert(fresh: readonly T[], at: number): void {
    if (at >= this.length) {
      const rest = this.#writableRest();
      for (const item of fresh) rest.push(item);
    } else if (at === 0) {
      for (let n = fresh.length - 1; n >= 0; n--) this.#front.push(fresh[n]!);
    } else {
      const items = this.toArray();
      this.#rest = items.slice(0, at).concat(fresh, items.slice(at));
      this.#isBorrowed = false;
    }
    if (this.#byKey) this.#addToIndex(fresh);
  }

  #writableRest(): T[] {
    if (this.#isBorrowed) this.#rest = [...this.#rest];
    this.#isBorrowed = false;
    return this.#rest;
  }

  #keyIndex(): Map<string, T> {
    if (!this.#byKey) {
      this.#byKey = new Map();
      this.#addToIndex(this.toArray());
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
