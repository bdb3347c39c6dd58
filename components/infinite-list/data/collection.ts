/** Returns an item's id as text, or `undefined` if it has none. */
export type KeyReader = (item: unknown) => string | undefined;

/** Items by index, as a layout reads them. Some of them may not have been loaded. */
export interface Collection<T> {
  /** How many rows there are, including those whose items are not loaded. */
  readonly length: number;
  /** Whether items can be missing anywhere, and not only at the end. */
  readonly isSparse: boolean;
  readonly keyOf: KeyReader;
  /** Whether the item at this index is loaded. */
  has(index: number): boolean;
  at(index: number): T | undefined;
}

/** A collection that the page's script can edit. Each edit returns whether it changed anything. */
export interface EditableCollection<T> extends Collection<T> {
  /** The number of items in all pages, if it is known. */
  readonly total: number | undefined;
  /** The loaded items, in order. */
  toArray(): readonly T[];
  /** Inserts items before index `at`. An item whose key is already present is updated in place. */
  add(items: readonly T[], at: number): boolean;
  update(item: T): boolean;
  remove(key: string): boolean;
}

/** The same items, followed by `count` placeholder rows. */
export function withPlaceholders<T>(items: Collection<T>, count: number): Collection<T> {
  if (!count) return items;
  return {
    length: items.length + count,
    isSparse: items.isSparse,
    keyOf: items.keyOf,
    has: (index) => items.has(index),
    at: (index) => items.at(index),
  };
}
