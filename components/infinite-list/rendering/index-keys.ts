import type { Collection } from '../data/collection.js';
import { isPlaceholder, locate } from '../data/entries.js';
import type { ListEntry } from '../types.js';

/** Maps a row's old key to its new one, or to `undefined` if its item is gone. */
export type KeyChanges = Map<string, string | undefined>;

/**
 * An item without an id is keyed by its index, so its key changes when it moves. This finds those
 * changes for the rendered `entries`, so that a row's state does not pass to a different item.
 *
 * An item that is not found may have been replaced by an updated copy. That is assumed, and its row
 * stays, if `hasSameShape` (the query and the total are unchanged) and no other item has moved.
 */
export function findKeyChanges<T>(
  items: Collection<T>,
  entries: readonly ListEntry<T>[],
  hasSameShape: boolean,
): KeyChanges {
  const unkeyed = entries.filter(
    (entry) => !isPlaceholder(entry) && items.keyOf(entry.item) === undefined,
  );
  const changes: KeyChanges = new Map();
  const taken = new Set<number>();
  let hasMoves = false;
  for (const [entry, index] of locate(items, unkeyed)) {
    // Equal strings or numbers are all found at the same index.
    if (taken.has(index)) continue;
    taken.add(index);
    changes.set(entry.key, `${index}`);
    hasMoves ||= index !== entry.index;
  }
  if (hasMoves || !hasSameShape)
    for (const { key } of unkeyed) if (!changes.has(key)) changes.set(key, undefined);
  return changes;
}
