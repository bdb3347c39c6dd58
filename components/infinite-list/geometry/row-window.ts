import type { ItemStore } from '../data/item-store.js';
import type { ListEntry } from '../types.js';
import { findAnchor, type Move } from './find-anchor.js';
import type { Geometry } from './geometry.js';

/** Viewports of rows kept on both sides at rest, for the first frames of the next scroll. */
const RESTING_MARGIN = 0.5;

/** Viewports kept ahead beyond one step of a scroll, as the screen runs ahead of the script. */
const LEAD = 0.25;

/** Viewports added at a time during a scroll. A frame without new rows needs no layout or paint. */
const BATCH = 1;

/** Which items have a row: those around the viewport, and the one that has the focus. */
export class RowWindow<T> {
  entries: readonly ListEntry<T>[] = [];
  /** The items in the flow run from `start` up to `end`. */
  start = 0;
  end = 0;
  /** The entry that is outside that range and kept for its focus. */
  parked?: ListEntry<T>;
  /** An id that was found on two items. */
  duplicate?: string;
  /** Items whose entries the next `build` makes anew. */
  readonly changed = new Set<T>();
  readonly #geometry: Geometry;

  constructor(geometry: Geometry) {
    this.#geometry = geometry;
  }

  /**
   * Moves the range if the viewport is about to outrun it, by `step` pixels a frame, and says
   * whether it did. When `hurried`, it has a margin only where the reader is heading.
   */
  cover(step: number, hurried: boolean): boolean {
    const geometry = this.#geometry;
    const { viewport, columns, count } = geometry;
    const reach = (pixels: number): [number, number] =>
      hurried
        ? geometry.range(step < 0 ? pixels : 0, step > 0 ? pixels : 0)
        : geometry.range(viewport * RESTING_MARGIN, viewport * RESTING_MARGIN);
    // One line more on each side gives the Tab key a row to go to.
    const widen = ([start, end]: [number, number]): [number, number] => [
      Math.max(0, start - columns),
      Math.min(count, end + columns),
    ];

    const ahead = Math.min(viewport, Math.abs(step)) + viewport * LEAD;
    const [start, end] = hurried ? reach(ahead) : widen(reach(0));
    const covered = this.start <= start && end <= this.end && this.end <= count;
    const wasteful = !hurried && this.end - this.start > 2 * (end - start);
    const aligned = !(this.start % columns) && (!(this.end % columns) || this.end === count);
    if (covered && aligned && !wasteful) return false;
    const batch = reach(ahead + viewport * BATCH);
    [this.start, this.end] = widen(batch);
    // A new line before the viewport would have to be measured and then everything placed again.
    if (hurried && step >= 0) this.start = batch[0];
    return true;
  }

  /** Makes the entries for the range and the item at `focused`. Unchanged ones keep their identity. */
  build({ items, keyOf }: ItemStore<T>, focused?: number): void {
    const before = new Map(this.entries.map((entry) => [entry.key, entry]));
    const keys = new Set<string>();
    const entryAt = (index: number): ListEntry<T> => {
      const item = items[index]!;
      let key = keyOf(item) ?? String(index);
      if (keys.has(key)) key = `${(this.duplicate = key)}#${index}`;
      keys.add(key);
      const old = before.get(key);
      const same = old?.index === index && old.item === item && !this.changed.has(item);
      return same ? old : { index, key, item };
    };

    const entries: ListEntry<T>[] = [];
    for (let index = this.start; index < this.end; index++) entries.push(entryAt(index));
    const isParked = focused !== undefined && (focused < this.start || focused >= this.end);
    this.parked = isParked ? entryAt(focused) : undefined;
    if (this.parked) entries[focused! < this.start ? 'unshift' : 'push'](this.parked);
    const same = entries.length === before.size && entries.every((e, n) => e === this.entries[n]);
    if (!same) this.entries = entries;
    this.changed.clear();
  }

  /** Follows a change to the items, `holding` the rows in view still. False if none is left. */
  follow(store: ItemStore<T>, holding: boolean): boolean {
    const geometry = this.#geometry;
    if (!this.entries.length) {
      geometry.recount(store.items.length);
      return false;
    }
    const flowing = this.entries.filter((entry) => entry !== this.parked);
    const found = store.locate(flowing);
    const moves = flowing.flatMap((entry): Move[] =>
      found.has(entry) ? [[entry.index, found.get(entry)!]] : [],
    );
    const anchor = holding
      ? findAnchor(moves, geometry.place.index, geometry.offset <= 0)
      : undefined;
    geometry.recount(store.items.length, anchor);
    if (anchor) {
      const within = (index: number): number =>
        Math.max(0, Math.min(index + anchor[1] - anchor[0], geometry.count));
      this.start = within(this.start);
      this.end = within(this.end);
    }
    return moves.length > 0;
  }
}
