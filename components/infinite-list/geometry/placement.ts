import type { Range } from '../types.js';

/** An item's index before and after a change. */
export type Move = readonly [from: number, to: number];

export type Measurement = readonly [index: number, size: number];

/** Sizes that differ by less than this many pixels are equal. Browsers lay out in 1/64 px. */
export const SIZE_TOLERANCE = 0.02;

/**
 * Computes where each item is, in pixels from the start of the list. Items that have not been
 * measured use an estimated size, so any result may change after the next `record`.
 */
export interface Placement {
  readonly count: number;
  readonly columns: number;
  readonly gap: number;
  /** The length of the whole list. */
  readonly total: number;
  /** Whether no item has been measured yet, so that the estimate is only a default. */
  readonly isUnmeasured: boolean;
  startOf(index: number): number;
  /** An item's size, not including the gap. */
  sizeOf(index: number): number;
  /** An item's column in a masonry layout. Otherwise `undefined`, and CSS grid places the item. */
  columnOf(index: number): number | undefined;
  isMeasured(index: number): boolean;
  /**
   * Whether an item must be measured. In a grid, the first item gives the size of its whole line.
   */
  needsMeasuring(index: number): boolean;
  /** The items between two offsets, or the nearest if there are none. */
  rangeBetween(from: number, to: number): Range;
  /** Expands a range to whole lines, so that each item lands in the right column. */
  expandToLines(range: Range): Range;
  /** Records the sizes of nearby items, in index order. `offset` is where the viewport is. */
  record(measurements: readonly Measurement[], offset: number): void;
  /** Sets the columns and the gap, and forgets the sizes. */
  setColumns(columns: number, gap: number): void;
  /** Sets the number of items. `move` says how the indexes around the viewport have shifted. */
  setCount(count: number, move?: Move): void;
}
