import type { PaginatorOptions } from '../../../core/paging/types.js';
import type { Range } from '../types.js';
import type { EditableCollection } from './collection.js';

/** What a list loads, and where each page goes. */
export interface Query<T> extends PaginatorOptions<T> {
  pageSize: number;
  itemKey: string;
  sparse: boolean;
  /** Whether each new page goes before the loaded items. */
  prepends: boolean;
  /** Whether the items within each page are reversed. */
  reverses: boolean;
}

/** What the view needs now. Each `Pages` implementation decides which requests that takes. */
export interface LoadDemand {
  /** The items in view, plus those that will scroll into view before a new page could arrive. */
  range: Range;
  /** Whether the user is close to the end of the loaded rows. */
  wantsMore?: boolean;
  /** How many items must be loaded before a pending scroll can finish. */
  reach?: number;
  /** Whether the user is scrolling so fast that the rows in view are not worth loading. */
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
  /** A request has started or has been aborted. */
  stateChanged(): void;
  /** The items have changed. `pages` are the ones that were added, and may be empty. */
  loaded(pages: LoadedPage<T>[]): void;
  failed(error: unknown): void;
  /** The query does not support sparse paging. `requirement` is what it lacks, for a warning. */
  unsupported(requirement?: string): void;
  warn(message: string): void;
}

/** A request that failed, and the rows that it was for. */
export interface Failure {
  error: unknown;
  range: Range;
}

/** The items of one query, and a strategy for loading them: `OrderedPages` or `SparsePages`. */
export interface Pages<T> extends EditableCollection<T> {
  readonly hasFirstPage: boolean;
  readonly isLoading: boolean;
  /** Whether every item is loaded. */
  readonly isComplete: boolean;
  /** Whether a `refresh` has yet to succeed or fail. */
  readonly isRefreshing: boolean;
  readonly failure: Failure | undefined;
  /** How many rows to expect after the last item, from a page that is loading or has failed. */
  readonly expectedCount: number;
  /** Milliseconds that the last page took. */
  readonly latency: number;
  /** Starts the requests that `demand` calls for, and may abort those that are no longer needed. */
  load(demand: LoadDemand): void;
  /** Lets the next `load` retry what failed. */
  clearFailure(): void;
  /** Makes the next `load` reload the pages in view. */
  refresh(): void;
  /** Aborts every request. The next `load` starts them again. */
  pause(): void;
}

/** Makes sure that there is an error, since a `source` may reject with `undefined`. */
export function toFailure(error: unknown, range: Range): Failure {
  return { error: error || new Error('The page could not be loaded'), range };
}
