import type { PageResult } from '../../core/paging/types.js';

/** An item to render now. */
export interface ListEntry<T = unknown> {
  index: number;
  /** The item's id as text, or its index if it has none. Set it as the row's `data-key`. */
  key: string;
  item: T;
}

/** An entry of a `sparse` list. Its `item` is `undefined` until its page loads. */
export type SparseListEntry<T = unknown> = ListEntry<T | undefined>;

/** Consecutive items with the same `group-by` value, which need a heading now. */
export interface ListGroup<T = unknown> {
  /** The index of the group's first item or, in a `sparse` list, of its first loaded item. */
  index: number;
  /** Set this as the heading's `data-key`. */
  key: string;
  /** The item at `index`. */
  item: T;
  /** The value that the group's items have at the `group-by` path. */
  value: unknown;
}

/** The first page of a list, fetched by the server. `next` may be a URL, a cursor or a flag. */
export type InitialPage<T = unknown> = PageResult<T>;

/** Where `scrollToIndex` puts a row. `nearest` scrolls as little as shows the whole row. */
export type ListAlign = 'start' | 'center' | 'end' | 'nearest';

/** `more` means that there are further pages, none of which is being loaded. */
export type ListState = 'idle' | 'loading' | 'more' | 'error' | 'empty' | 'end';

export type ListLayout = 'virtual' | 'masonry' | 'flow';

/** A number of columns, or the minimum column width as a CSS length. */
export type Columns = number | string;

/** The items from index `start` up to, but not including, `end`. */
export type Range = readonly [start: number, end: number];
