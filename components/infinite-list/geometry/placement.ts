import type { Range } from '../types.js';

/** An item's index before and after a change. */
export type Move = readonly [from: number, to: number];

export type Measurement = readonly [index: number, size: number];

/** Pixels by which two readings of one size may differ. Layout works in 64ths. */
export const SIZE_TOLERANCE = 0.02;

/**
 * Where a list's items lie along its scrolling axis, in pixels from its start. Items that have not
 * been measured get an estimate, so every answer may change with the next `record`.
 */
export interface Placement {
  readonly count: number;
  readonly columns: number;
  readonly gap: number;
  /** The length of the whole list. */
  readonly total: number;
  /** Whether nothing has been measured, so that the estimate rests on nothing. */
  readonly isUnmeasured: boolean;
  startOf(index: number): number;
  /** Without the gap. */
  sizeOf(index: number): number;
  /** The column of an item that is placed by itself. Items in lines are left to CSS. */
  columnOf(index: number): number | undefined;
  isMeasured(index: number): boolean;
  /** Whether an item's size has to be measured, or follows from another's. */
  needsMeasuring(index: number): boolean;
  /** The items between two offsets, or the nearest if there are none. */
  rangeBetween(from: number, to: number): Range;
  /** The least range that holds `range` and can be rendered by itself. */
  expandToLines(range: Range): Range;
  /** Takes in the sizes of some neighbouring items, in order, for a reader who is at `offset`. */
  record(measurements: readonly Measurement[], offset: number): void;
  /** Sets the columns and the gap, and forgets the sizes. */
  setColumns(columns: number, gap: number): void;
  /** Takes in a changed list, in which the items around the reader have made one `move`. */
  setCount(count: number, move?: Move): void;
}
