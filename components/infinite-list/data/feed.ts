import { keyReader } from '../../../core/paging/item-key.js';
import { ResetStreak } from '../../base/reset-streak.js';
import type { ListState } from '../types.js';
import type { EditableCollection } from './collection.js';
import { ItemStore } from './item-store.js';
import { OrderedPages } from './ordered-pages.js';
import { toFailure } from './pages.js';
import type { LoadDemand, Failure, LoadedPage, Pages, PagesListener, Query } from './pages.js';
import { SparsePages } from './sparse-pages.js';

/** What has changed: only the state, the items, or the query that the items belong to. */
export type FeedChange = 'state' | 'items' | 'query';

export interface FeedListener<T> {
  changed(change: FeedChange): void;
  loaded(page: LoadedPage<T>): void;
  failed(error: unknown): void;
  warn(message: string): void;
}

/**
 * Holds a list's items: either an array that was assigned, or the pages of a query.
 *
 * `#pages` is what the current query has loaded, and `#shown` is what the list displays. After a
 * query change they differ until the new first page arrives, so that the list is never blank. The
 * feed is "stale" during that time.
 */
export class Feed<T> {
  readonly #listener: FeedListener<T>;
  readonly #resets = new ResetStreak();
  #itemKey = 'id';
  #query?: Query<T>;
  #pages?: Pages<T>;
  #shown: EditableCollection<T> = new ItemStore(keyReader('id'));
  #hasItems = false;
  /** Whether `items` was assigned since the last page. They show until a new query's first page. */
  #hasAssignedItems = false;
  /** Whether the current query has made a request. */
  #hasRequested = false;
  /** Whether the stale items belong to the same query, as they do during a reload. */
  #isReload = false;
  #isPaused = true;
  /** Set when resets repeat so quickly that reloading after each would loop forever. */
  #resetFailure?: Failure;
  readonly #refreshWaiters: (() => void)[] = [];

  constructor(listener: FeedListener<T>) {
    this.#listener = listener;
  }

  /** The items that are shown. */
  get items(): EditableCollection<T> {
    return this.#shown;
  }

  /** Whether a page or an array has been received, even an empty one. */
  get hasItems(): boolean {
    return this.#hasItems;
  }

  get isPaged(): boolean {
    return !!this.#pages;
  }

  /** Whether each new page goes before the loaded items, as in a chat. */
  get prepends(): boolean {
    return !!this.#query?.prepends;
  }

  /** Whether the items are those of an earlier query. */
  get isStale(): boolean {
    return !!this.#pages && this.#pages !== this.#shown;
  }

  /** Whether the query's first page has yet to arrive. */
  get awaitsFirstPage(): boolean {
    return !this.#pages?.hasFirstPage;
  }

  get failure(): Failure | undefined {
    return this.#resetFailure ?? this.#pages?.failure;
  }

  get state(): ListState {
    const pages = this.#pages;
    if (this.failure) return 'error';
    if (pages?.isLoading || pages?.hasFirstPage === false) return 'loading';
    if (pages && !pages.isComplete) return 'more';
    return this.#shown.length ? 'end' : this.#hasItems ? 'empty' : 'idle';
  }

  get total(): number | undefined {
    const isTemporary = this.isStale && this.#hasAssignedItems;
    return this.#hasItems && !isTemporary ? this.#shown.total : undefined;
  }

  /** How many placeholders to show after the last item. */
  get expectedCount(): number {
    const isHidden = this.#resetFailure || (this.isStale && this.#shown.length);
    return isHidden ? 0 : (this.#pages?.expectedCount ?? 0);
  }

  /** Milliseconds that the last page took. */
  get latency(): number {
    return this.#pages?.latency ?? 0;
  }

  replace(items: readonly T[]): void {
    const pages = this.#pages;
    if (pages instanceof OrderedPages) (this.#shown = pages as OrderedPages<T>).replace(items);
    else if (this.awaitsFirstPage) this.#shown = this.#storeOf(items);
    else
      return this.#listener.warn('items cannot be set with sparse; use initialPage or refresh()');
    this.#hasItems = this.#hasAssignedItems = true;
    this.#listener.changed('items');
  }

  /**
   * Returns to having no items at all. Unlike an empty array, this does not show the empty state.
   */
  clear(): void {
    this.#shown = this.#pages ?? this.#storeOf([]);
    this.#hasItems = this.#hasAssignedItems = false;
    this.#listener.changed('items');
  }

  /** Sets the id path for an assigned array. Pages take theirs from the query. */
  setKey(itemKey: string): void {
    if (itemKey === this.#itemKey) return;
    this.#itemKey = itemKey;
    if (this.#pages) return;
    this.#shown = this.#storeOf(this.#shown.toArray());
    this.#listener.changed('items');
  }

  /** Applies an edit to the shown items and, while stale, to the pages that will replace them. */
  edit(change: (items: EditableCollection<T>) => boolean): boolean {
    if (this.isStale) change(this.#pages!);
    if (!change(this.#shown)) return false;
    this.#hasItems = true;
    this.#listener.changed('items');
    return true;
  }

  /** Starts over with another query, or with none. */
  setQuery(query: Query<T> | undefined): void {
    this.#isReload = false;
    this.#start(query);
  }

  /** Starts the same query over, without `initialPage`. */
  reload(): void {
    this.#isReload ||= !this.isStale;
    if (this.#query) this.#start({ ...this.#query, initialPage: undefined });
  }

  /** Drops the previous user's items at once and starts over. */
  reset(reason: unknown): void {
    const error = this.failure?.error ?? reason;
    this.#hasRequested = true;
    this.reload();
    this.clear();
    if (!this.#resets.add()) this.#resetFailure = toFailure(error, [0, 0]);
    this.#listener.changed('query');
  }

  /** Reloads the pages in view. Resolves when that succeeds, fails or is cancelled. */
  refresh(): Promise<void> {
    this.#pages?.refresh();
    this.clearFailure();
    return new Promise((resolve) => {
      this.#refreshWaiters.push(resolve);
      this.#resolveRefreshes();
    });
  }

  clearFailure(): void {
    this.#resetFailure = undefined;
    this.#pages?.clearFailure();
    this.#listener.changed('state');
  }

  /** Starts the requests that `demand` calls for, unless paused. */
  load(demand: LoadDemand): void {
    if (this.#isPaused || this.#resetFailure || !this.#pages) return;
    this.#hasRequested = true;
    this.#pages.load(demand);
  }

  resume(): void {
    this.#isPaused = false;
  }

  /** Aborts the requests in flight, and starts none until `resume`. */
  pause(): void {
    this.#isPaused = true;
    this.#pages?.pause();
    this.#resolveRefreshes();
  }

  #storeOf(items: readonly T[]): ItemStore<T> {
    return new ItemStore(keyReader(this.#itemKey), items);
  }

  #start(query: Query<T> | undefined): void {
    // If no request has been made yet, the items shown were put there by the page's script.
    const isUsed = this.#hasRequested || this.isStale;
    this.#pages?.pause();
    this.#query = query;
    this.#hasRequested = false;
    this.#resetFailure = undefined;
    const pages = (this.#pages = query && this.#createPages(query));
    if (!pages) {
      if (isUsed && !this.#hasAssignedItems) this.clear();
      else this.#shown = this.#storeOf(this.#shown.toArray());
    } else if (!isUsed && !this.#hasAssignedItems) {
      // Keep the items that were added before the list had a query.
      if (this.#shown.length) pages.add(this.#shown.toArray(), 0);
      this.#shown = pages;
    }
    this.#resolveRefreshes();
    this.#listener.changed('state');
  }

  #createPages(query: Query<T>): Pages<T> {
    const listener = this.#listener;
    // An event listener may change the query. The old query's remaining events are then dropped.
    const isCurrent = (): boolean => pages === this.#pages;
    const events: PagesListener<T> = {
      stateChanged: () => listener.changed('state'),
      warn: (message) => listener.warn(message),
      loaded: (loaded) => {
        if (!isCurrent()) return;
        this.#hasAssignedItems = false;
        this.#hasItems = true;
        this.#showPages();
        listener.changed('items');
        for (const page of loaded) if (isCurrent()) listener.loaded(page);
        this.#resolveRefreshes();
      },
      failed: (error) => {
        if (!isCurrent()) return;
        // Drop the previous query's rows, which would look like the results of this one.
        if (!this.#isReload) this.#showPages();
        listener.changed('state');
        listener.failed(error);
        this.#resolveRefreshes();
      },
      unsupported: (requirement) => {
        if (requirement)
          listener.warn(`sparse needs ${requirement}; the pages are loaded in order instead`);
        this.#start({ ...query, sparse: false });
      },
    };
    const pages: Pages<T> = new (query.sparse ? SparsePages : OrderedPages)<T>(query, events);
    return pages;
  }

  #showPages(): void {
    if (!this.isStale) return;
    this.#shown = this.#pages!;
    this.#listener.changed('query');
  }

  #resolveRefreshes(): void {
    if (this.#pages?.isRefreshing && !this.#isPaused) return;
    for (const resolve of this.#refreshWaiters.splice(0)) resolve();
  }
}
