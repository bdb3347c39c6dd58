import type { ListEntry, Range } from '../types.js';
import type { Collection } from './collection.js';

const PLACEHOLDER_PREFIX = 'placeholder:';

/** How far `locate` searches past its last match. Items that were adjacent usually stay close. */
const SEARCH_DISTANCE = 1000;

/** Whether an entry stands for an item that has not been loaded. */
export function isPlaceholder({ key, item }: ListEntry): boolean {
  return item === undefined && key.startsWith(PLACEHOLDER_PREFIX);
}

/** Returns `before` if it has the same members as `now`, so that renderers can compare arrays. */
export function reuseIfEqual<T>(before: readonly T[], now: readonly T[]): readonly T[] {
  const isEqual = now.length === before.length && now.every((member, n) => member === before[n]);
  return isEqual ? before : now;
}

/** The entries of the rendered rows. An unchanged entry keeps its object identity. */
export class Entries<T> {
  #all: readonly ListEntry<T>[] = [];
  #offscreen?: ListEntry<T>;
  #hasDuplicate = false;
  readonly #changed = new Set<ListEntry<T>>();

  get all(): readonly ListEntry<T>[] {
    return this.#all;
  }

  /** The entry that is outside the range but stays rendered, because its row has the focus. */
  get offscreen(): ListEntry<T> | undefined {
    return this.#offscreen;
  }

  /** Whether two items with the same id have been seen. */
  get hasDuplicate(): boolean {
    return this.#hasDuplicate;
  }

  /** Gives an item a new entry at the next `build`, in case the item was mutated in place. */
  markChanged(item: T): void {
    const entry = this.#all.find((entry) => entry.item === item);
    if (entry) this.#changed.add(entry);
  }

  /** Builds the entries for a range, and for the item at index `focused`. */
  build(items: Collection<T>, [start, end]: Range, focused?: number): void {
    const before = new Map(this.#all.map((entry) => [entry.key, entry]));
    const keys = new Set<string>();
    const entryAt = (index: number): ListEntry<T> => {
      const item = items.at(index) as T;
      let key = items.has(index) ? (items.keyOf(item) ?? `${index}`) : PLACEHOLDER_PREFIX + index;
      if (keys.has(key)) {
        this.#hasDuplicate = true;
        key += `#${index}`;
      }
      keys.add(key);
      const old = before.get(key);
      const isSame = old?.index === index && old.item === item && !this.#changed.has(old);
      return isSame ? old : { index, key, item };
    };

    const entries: ListEntry<T>[] = [];
    for (let index = start; index < end; index++) entries.push(entryAt(index));
    const isOffscreen = focused !== undefined && (focused < start || focused >= end);
    this.#offscreen = isOffscreen ? entryAt(focused) : undefined;
    if (this.#offscreen) entries[focused! < start ? 'unshift' : 'push'](this.#offscreen);
    this.#all = reuseIfEqual(this.#all, entries);
    this.#changed.clear();
  }
}

/**
 * Finds the new index of each entry's item after a change, searching outward from its old index.
 * Entries whose items are gone are left out. Pass `areScattered` if the entries may be far apart.
 */
export function locate<T>(
  items: Collection<T>,
  entries: readonly ListEntry<T>[],
  areScattered = false,
): Map<ListEntry<T>, number> {
  const identify = (item: unknown): unknown => items.keyOf(item) ?? item;
  const found = new Map<ListEntry<T>, number>();
  const wanted = new Map<unknown, ListEntry<T>>();
  for (const entry of entries) {
    const { index, item } = entry;
    const hasStayed = index < items.length && (isPlaceholder(entry) || items.at(index) === item);
    if (hasStayed) found.set(entry, index);
    else if (!isPlaceholder(entry)) wanted.set(identify(item), entry);
  }
  const centre = Math.min(entries[0]?.index ?? 0, items.length);
  const wholeList = Math.max(centre, items.length - centre);
  let limit = !areScattered && (found.size || items.isSparse) ? SEARCH_DISTANCE : wholeList;
  for (let distance = 0; wanted.size && distance <= limit; distance++) {
    for (let side = 0; side < 2; side++) {
      const at = side ? centre - 1 - distance : centre + distance;
      if (!items.has(at)) continue;
      const identity = identify(items.at(at));
      const entry = wanted.get(identity);
      if (!entry) continue;
      wanted.delete(identity);
      found.set(entry, at);
      if (!areScattered) limit = distance + SEARCH_DISTANCE;
    }
  }
  return found;
}
