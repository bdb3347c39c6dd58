import type { PaginatorOptions } from '../../../core/paging/types.js';
import type { Range } from '../types.js';
import type { EditableCollection } from './collection.js';

/** What a list loads, and where each page goes. */
export interface Query<T> extends PaginatorOptions<T> {
  pageSize: number;
  itemKey: string;
  sparse: boolean;
  /** Whether a page goes before the items that are there. */
  prepends: boolean;
  /** Whether a page's own items are turned round. */
  reverses: boolean;
}

/** What the reader needs now. Each way of paging decides for itself what to load for it. */
export interface LoadDemand {
  /** The items in view, and those that will be before a page could arrive. */
  range: Range;
  /** Whether the reader is about to run out of the loaded rows. */
  wantsMore?: boolean;
  /** How many items a jump is waiting for. */
  reach?: number;
  /** Whether the reader is flinging or dragging the list, so that what is in view will not stay. */
  isRacing?: boolean;
  /** The index of the row that has the focus. */
  focused?: number;
}

/** A page that has been added. */
export interface LoadedPage<T> {
  items: readonly T[];
  number: number | undefined;
  isLast: boolean;
}

export interface PagesListener<T> {
  /** A request has begun, or has been given up. */
  stateChanged(): void;
  /** The items have changed, by these pages if any. */
  loaded(pages: LoadedPage<T>[]): void;
  failed(error: unknown): void;
  /** The query cannot be paged in this way. A `need` that the author can meet completes "sparse needs …". */
  unsupported(requirement?: string): void;
  warn(message: string): void;
}

/** A request that failed, and the rows that it was for. */
export interface Failure {
  error: unknown;
  range: Range;
}

/** The items of one query, and the way in which their pages are loaded. */
export interface Pages<T> extends EditableCollection<T> {
  /** Whether the first page has come. */
  readonly hasFirstPage: boolean;
  readonly isLoading: boolean;
  /** Whether every item is loaded. */
  readonly isComplete: boolean;
  /** Whether a `refresh` has yet to succeed or fail. */
  readonly isRefreshing: boolean;
  readonly failure: Failure | undefined;
  /** How many rows are expected after the last one, from a page that is on its way or has failed. */
  readonly expectedCount: number;
  /** Milliseconds that the last page took. */
  readonly latency: number;
  /** Starts the requests that the reader needs, and may abort those that they no longer do. */
  load(demand: LoadDemand): void;
  /** Lets the next `serve` ask for what failed. */
  clearFailure(): void;
  /** Has the next `serve` load the pages in view again. */
  refresh(): void;
  /** Aborts every request. The next `serve` makes them again. */
  pause(): void;
}

/** A `source` may reject with nothing at all, which would pass for success. */
export function toFailure(error: unknown, range: Range): Failure {
  return { error: error || new Error('The page could not be loaded'), range };
}
