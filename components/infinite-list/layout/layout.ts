import type { Collection } from '../data/collection.js';
import type { ScrollTarget } from '../geometry/geometry.js';
import type { Boxes } from '../rendering/boxes.js';
import type { Rows } from '../rendering/rows.js';
import type { Gesture } from '../scrolling/gesture.js';
import type { ListOptions } from '../supported-options.js';
import type { Columns, Range } from '../types.js';

/**
 * What has changed since a layout's last update: the styles, the items, the query that they belong
 * to, the children that are the rows, or the list's place in the document.
 */
export type Change = 'styles' | 'items' | 'query' | 'rows' | 'place';

/** What a layout works with. A change to any option but `columns` takes a new layout. */
export interface LayoutContext<T> {
  host: HTMLElement;
  options: ListOptions;
  boxes: Boxes;
  rows: Rows<T>;
  /** The host's children that stand before the rows. */
  headers: () => readonly Element[];
  /** Asks for an update, at once or in the next frame. */
  update: () => void;
  updateSoon: () => void;
  /** The reader has touched, clicked, turned the wheel or pressed a key in the scroller. */
  userInteracted: () => void;
  setState: (name: string, on: boolean) => void;
}

/** Decides which items have rows and where those stand, and knows where the reader is among them. */
export interface Layout<T> {
  /** Whether the list has a box and a scroller. The reader's position is known only if it has. */
  readonly isShown: boolean;
  /** Whether every row that should be there has come and has its place. */
  readonly isSettled: boolean;
  readonly gesture: Gesture;
  /** The length of the viewport, in pixels. */
  readonly viewport: number;
  /** The first item in view. There is none at the list's beginning. */
  readonly place: ScrollTarget | undefined;
  /** Pixels from the start of the viewport to the end of the list. Negative if it has been passed. */
  readonly remaining: number;
  /** Works until `signal` aborts. The reader's place is kept for another time. */
  connect(signal: AbortSignal): void;
  setColumns(columns: Columns): void;
  invalidate(change: Change): void;
  update(items: Collection<T>): void;
  /** The items in view, and within so many pixels of it. */
  range(margin?: number): Range;
  /** Where an item is, from the start of the viewport. */
  spanOf(index: number): [start: number, size: number];
  /** Pixels at the start and the end of the viewport that would cover an item. */
  insets(index: number): [start: number, end: number];
  /** The very start or end: of the scroller if it is the list itself, or else of the rows. */
  edge(end: boolean): ScrollTarget;
  /** Goes to a goal in the next update. */
  aim(target: ScrollTarget): void;
  /** Where some items are, as pixels from their end to the last row's end, and their length. */
  areaOf(range: Range): [fromEnd: number, length: number] | undefined;
  /** Keeps the rows where they were on screen, although what stands before them has changed. */
  rebase(): void;
  focus(): void;
}
