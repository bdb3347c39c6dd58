import type { Range } from '../types.js';
import { findAnchor } from './find-anchor.js';
import type { Geometry } from './geometry.js';
import type { Move } from './placement.js';

/** Viewports of rows kept on both sides at rest, for the first frames of the next scroll. */
const IDLE_OVERSCAN = 0.5;

/** Viewports kept ahead beyond one step of a scroll, as the screen runs ahead of the script. */
const SCROLL_OVERSCAN = 0.25;

/** Viewports added at a time during a scroll. A frame without new rows needs no layout or paint. */
const BATCH_VIEWPORTS = 1;

/** Which items have a row: those around the viewport. */
export class RowWindow {
  readonly #geometry: Geometry;
  #range: Range = [0, 0];

  constructor(geometry: Geometry) {
    this.#geometry = geometry;
  }

  get range(): Range {
    return this.#range;
  }

  /** Takes in exactly the first `count` items, until the next `cover`. */
  showFirst(count: number): void {
    this.#range = [0, count];
  }

  /**
   * Moves the range if the viewport is about to outrun it, by `step` pixels a frame, and says
   * whether it did. When `hurried`, it has a margin only where the reader is heading.
   */
  update(step: number, isScrolling: boolean): boolean {
    const geometry = this.#geometry;
    const { viewport, placement } = geometry;
    const { count } = placement;
    const withOverscan = (pixels: number): Range =>
      isScrolling
        ? geometry.range(step < 0 ? pixels : 0, step > 0 ? pixels : 0)
        : geometry.range(viewport * IDLE_OVERSCAN, viewport * IDLE_OVERSCAN);
    // One line more on each side gives the Tab key a row to go to.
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
    // A new line before the viewport would have to be measured and then everything placed again.
    this.#range = isScrolling && step >= 0 ? [batch[0], wide[1]] : wide;
    return true;
  }

  /** Follows a change to the items, in which the rows that are left have made these `moves`. */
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
