import type { ListEntry } from '../types.js';

/** Items past the last find at which a search stops, as rows that were neighbours stay close. */
const SEARCH_REACH = 1000;

const REMOVED = Symbol();

/** The items of a list. It costs nothing per item until the first edit, and never edits a caller's array. */
export class ItemStore<T> {
  readonly keyOf: (item: unknown) => string | undefined;
  #items: T[];
  #borrowed: boolean;
  /** Removed keys stay, so that a page that was already on its way does not bring them back. */
  #index?: Map<string, T | typeof REMOVED>;

  constructor(keyOf: (item: unknown) => string | undefined, items: readonly T[] = []) {
    this.keyOf = keyOf;
    this.#items = items as T[];
    this.#borrowed = true;
  }

  get items(): readonly T[] {
    return this.#items;
  }

  /** Adds a page, without the items that are here or were removed. */
  addPage(page: readonly T[], at: number): void {
    // Pages do not repeat each other, so only what came by another way needs looking up.
    const index = this.#borrowed && this.#items.length ? this.#indexed() : this.#index;
    this.#insert(index ? page.filter((item) => !index.has(this.keyOf(item)!)) : page, at);
  }

  /** Inserts items before index `at`. One whose key is here already is updated where it stands. */
  add(items: readonly T[], at: number): boolean {
    const fresh = new Map<unknown, T>();
    items.forEach((item, n) => {
      const key = this.keyOf(item);
      if (key === undefined || !this.update(item)) fresh.set(key ?? n, item);
    });
    this.#insert([...fresh.values()], at);
    return items.length > 0;
  }

  update(item: T): boolean {
    const key = this.keyOf(item);
    if (key === undefined) return this.#items.includes(item);
    const at = this.#find(key);
    if (at < 0) return false;
    this.#owned()[at] = item;
    this.#indexed().set(key, item);
    return true;
  }

  remove(key: string): boolean {
    let at = this.#find(key);
    if (at < 0 && Number(key) in this.#items && this.keyOf(this.#items[Number(key)]) === undefined)
      at = Number(key);
    else this.#indexed().set(key, REMOVED);
    if (at >= 0) this.#owned().splice(at, 1);
    return at >= 0;
  }

  /** Where the items of some neighbouring entries are now, searching outward from where they were. */
  locate(entries: readonly ListEntry<T>[]): Map<ListEntry<T>, number> {
    const items = this.#items;
    const identify = (item: T): unknown => this.keyOf(item) ?? item;
    const found = new Map<ListEntry<T>, number>();
    const wanted = new Map<unknown, ListEntry<T>>();
    for (const entry of entries) {
      const stayed = entry.index in items && items[entry.index] === entry.item;
      if (stayed) found.set(entry, entry.index);
      else wanted.set(identify(entry.item), entry);
    }
    const centre = Math.min(entries[0]?.index ?? 0, items.length);
    let limit = found.size ? SEARCH_REACH : Math.max(centre, items.length - centre);
    for (let distance = 0; wanted.size && distance <= limit; distance++) {
      for (let side = 0; side < 2; side++) {
        const at = side ? centre - 1 - distance : centre + distance;
        if (at < 0 || at >= items.length) continue;
        const identity = identify(items[at]!);
        const entry = wanted.get(identity);
        if (!entry) continue;
        wanted.delete(identity);
        found.set(entry, at);
        limit = distance + SEARCH_REACH;
      }
    }
    return found;
  }

  #find(key: string): number {
    const item = this.#indexed().get(key) ?? REMOVED;
    return item === REMOVED ? -1 : this.#items.indexOf(item);
  }

  #insert(fresh: readonly T[], at: number): void {
    const items = this.#owned();
    if (at >= items.length) for (const item of fresh) items.push(item);
    else this.#items = items.slice(0, at).concat(fresh, items.slice(at));
    if (this.#index) this.#enter(fresh);
  }

  #owned(): T[] {
    if (this.#borrowed) this.#items = [...this.#items];
    this.#borrowed = false;
    return this.#items;
  }

  #indexed(): Map<string, T | typeof REMOVED> {
    if (!this.#index) {
      this.#index = new Map();
      this.#enter(this.#items);
    }
    return this.#index;
  }

  #enter(items: readonly T[]): void {
    for (const item of items) {
      const key = this.keyOf(item);
      if (key !== undefined) this.#index!.set(key, item);
    }
  }
}
