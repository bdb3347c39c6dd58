import type { Collection } from '../infinite-list/data/collection.js';
import type { Layout, LayoutContext } from '../infinite-list/layout/layout.js';
import { layouts } from '../infinite-list/layout/layouts.js';
import type { Gesture } from '../infinite-list/scrolling/gesture.js';
import type { Range } from '../infinite-list/types.js';

const AT_REST = { speed: 0, steps: 0, isMoving: false, isRacing: false } as Gesture;

/** Puts a layout that needs no measurements in the place of each one that a list creates. */
export function installListLayout(): void {
  layouts.flow = layouts.masonry = layouts.virtual = createLayout;
}

/**
 * Gives every loaded item a row, whatever the `layout` attribute says. The reader is never near an
 * end of the list, so it loads a further page only for `loadMore()` or `scrollToIndex()`.
 */
function createLayout<T>({ rows }: LayoutContext<T>): Layout<T> {
  let items: Collection<T> | undefined;
  let shown: Range = [0, 0];
  /** The index that was last scrolled to. */
  let position = 0;
  let hasNewItems = true;

  return {
    isShown: true,
    gesture: AT_REST,
    viewport: 0,
    remaining: Infinity,
    place: undefined,
    get isSettled() {
      return rows.isComplete;
    },
    invalidate(change) {
      if (change === 'query') position = 0;
      hasNewItems ||= change === 'items' || change === 'query';
    },
    update(current) {
      const range: Range = current.isSparse ? loadedAround(current, position) : [0, current.length];
      const renders = hasNewItems || String(range) !== String(shown);
      [items, shown, hasNewItems] = [current, range, false];
      if (renders) rows.show(current, range, true);
      else rows.fill();
    },
    range(margin) {
      if (items?.isSparse) return shown;
      // With a margin, the list is asking what to keep fresh. Reaching an end would load a page.
      const loaded = rows.entries.length;
      return margin === undefined || !loaded ? [0, 0] : [1, loaded - 1];
    },
    aim({ index }) {
      position = index;
    },
    edge: (end) => ({ index: end ? Infinity : 0, align: 0, inset: 0 }),
    // Every row counts as out of view, so that `align: 'nearest'` aims at it too.
    spanOf: () => [-1, 0],
    insets: () => [0, 0],
    areaOf: () => undefined,
    connect() {},
    setColumns() {},
    rebase() {},
    focus() {},
  };
}

/** One item of a sparse list, and the loaded items that adjoin it. */
function loadedAround(items: Collection<unknown>, index: number): Range {
  if (!items.length) return [0, 0];
  let start = Math.min(index, items.length - 1);
  let end = start + 1;
  while (start > 0 && items.has(start - 1)) start--;
  while (end < items.length && items.has(end)) end++;
  return [start, end];
}
