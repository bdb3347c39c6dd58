import type { Range } from '../types.js';
import { findAnchor } from './find-anchor.js';
import type { Geometry } from './geometry.js';
import type { Move } from './placement.js';

/** Viewports of extra rows on each side while idle, ready for the start of the next scroll. */
const IDLE_OVERSCAN = 0.5;

/** Viewports of extra rows ahead of a scroll, since the compositor scrolls ahead of scripts. */
const SCROLL_OVERSCAN = 0.25;

/** Viewports of rows added at a time during a scroll, so that most frames need no layout. */
const BATCH_VIEWPORTS = 1;

/** The range of items to render: those in the viewport, plus some overscan. */
export class RowWindow {
  readonly #geometry: Geometry;
  #range: Range = [0, 0];

  constructor(geometry: Geometry) {
    this.#geometry = geometry;
  }

  get range(): Range {
    return this.#range;
  }

  /** Sets the range to the first `count` items, until the next `update`. */
  showFirst(count: number): void {
    this.#range = [0, count];
  }

  /**
   * Moves the range if the viewport is about to leave it, and returns whether it did. `step` is the
   * distance scrolled in this frame. While `isScrolling`, there is overscan only in that direction.
   */
  update(step: number, isScrolling: boolean): boolean {
    const geometry = this.#geometry;
    const { viewport, placement } = geometry;
    const { count } = placement;
    const withOverscan = (pixels: number): Range =>
      isScrolling
        ? geometry.range(step < 0 ? pixels : 0, step > 0 ? pixels : 0)
        : geometry.range(viewport * IDLE_OVERSCAN, viewport * IDLE_OVERSCAN);
    // One more line on each side gives the Tab key a row to move to.
    const widen = ([start, end]: Range): Range =>
      placement.expandToLines([Math.max(0, start - 1), Math.min(count, end + 1)]);

    const ahead = Math.min(viewport, Math.abs(step)) + viewport * SCROLL_OVERSCAN;
    const [wantedStart, wantedEnd] = isScrolling ? withOverscan(ahead) : widen(withOverscan(0));
    const [start, end] = this.#range;
    const [lineStart, lineEnd] = placement.expandToLines(this.#range);
    const isCovered = start <= wantedStart && wantedEnd <= end && end <= count;
    const isTooLarge = !isScrolling && end - start > 2 * (wantedEnd - wantedStart);
    if (isCovered && !isTooLarge && lineStart === start && lineEnd === end) return false;
    const batch = withOverscan(ahead + viewport * BATCH_VIEWPORTS);
    const wide = widen(batch);
    // Skip the extra line before the viewport. Measuring it would reposition every row.
    this.#range = isScrolling && step >= 0 ? [batch[0], wide[1]] : wide;
    return true;
  }

  /** Applies a change to the items. `moves` has the old and new index of each remaining row. */
  follow(count: number, moves: Move[], keepsAnchor: boolean): void {
    const geometry = this.#geometry;
    const anchor = findAnchor(moves, geometry.place.index, geometry.offset <= 0);
    const [from, to] = anchor ?? [0, 0];
    geometry.setCount(count, keepsAnchor || from === to ? anchor : undefined, keepsAnchor);
    if (!keepsAnchor) return;
    const moved = (index: number): number => Math.max(0, Math.min(index + to - from, count));
    this.#range = [moved(this.#range[0]), moved(this.#range[1])];
  }
}
