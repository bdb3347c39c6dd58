import type { Collection } from '../data/collection.js';
import type { ScrollTarget } from '../geometry/geometry.js';
import type { Boxes } from '../rendering/boxes.js';
import type { Rows } from '../rendering/rows.js';
import type { Gesture } from '../scrolling/gesture.js';
import type { ListOptions } from '../supported-options.js';
import type { Columns, Range } from '../types.js';

/**
 * What has changed since a layout's last update:
 *
 * - `styles`: CSS that affects the columns, the gap or the scroll container
 * - `items`: the items, within the same query
 * - `query`: the items, which now belong to a different query
 * - `rows`: the host's children, as when a framework has rendered
 * - `place`: the list has been moved in the document
 */
export type Change = 'styles' | 'items' | 'query' | 'rows' | 'place';

/** What a layout depends on. Changing any option except `columns` creates a new layout. */
export interface LayoutContext<T> {
  host: HTMLElement;
  options: ListOptions;
  boxes: Boxes;
  rows: Rows<T>;
  /** The host's children that are shown before the rows. */
  headers: () => readonly Element[];
  /** Requests an update: `update` runs it now, and `updateSoon` in the next frame. */
  update: () => void;
  updateSoon: () => void;
  /** Called on a touch, click, wheel or key event in the scroll container. */
  userInteracted: () => void;
  setState: (name: string, on: boolean) => void;
}

/** Decides which items are rendered and where, and tracks the scroll position among them. */
export interface Layout<T> {
  /** Whether the list is displayed. The scroll position is known only while it is. */
  readonly isShown: boolean;
  /** Whether every row that is needed has been rendered and measured. */
  readonly isSettled: boolean;
  readonly gesture: Gesture;
  /** The length of the viewport, in pixels. */
  readonly viewport: number;
  /** The current scroll position as a target, or `undefined` at the list's beginning. */
  readonly place: ScrollTarget | undefined;
  /** Pixels from the start of the viewport to the end of the list. Negative once past the end. */
  readonly remaining: number;
  /**
   * Observes the DOM until `signal` aborts. The scroll position is kept for the next connection.
   */
  connect(signal: AbortSignal): void;
  setColumns(columns: Columns): void;
  invalidate(change: Change): void;
  update(items: Collection<T>): void;
  /** The items in the viewport or within `margin` pixels of it. */
  range(margin?: number): Range;
  /** An item's distance from the start of the viewport, and its size, in pixels. */
  spanOf(index: number): [start: number, size: number];
  /** How many pixels at each end of the viewport sticky content would cover this item by. */
  insets(index: number): [start: number, end: number];
  /**
   * The target for the start or the end. If the list scrolls itself, it includes header and status.
   */
  edge(end: boolean): ScrollTarget;
  /** Scrolls to a target in the next update. */
  aim(target: ScrollTarget): void;
  /** The area of some items, in pixels: its distance from the end of the list, and its length. */
  areaOf(range: Range): [fromEnd: number, length: number] | undefined;
  /** Keeps the rows still on screen after the content before them has changed size. */
  rebase(): void;
  focus(): void;
}
