import { keyReader } from '../../../core/paging/item-key.js';
import { Paginator } from '../../../core/paging/paginator.js';
import type { Fetcher } from '../../../core/paging/types.js';
import { traffic } from '../../../core/fetch/shared-traffic.js';
import type { Range } from '../types.js';
import { ItemStore } from './item-store.js';
import { toFailure } from './pages.js';
import type { LoadDemand, Failure, Pages, PagesListener, Query } from './pages.js';
import { PendingEdits } from './pending-edits.js';
import { reread } from './reread.js';

/** Loads pages one after another and keeps them all. This works with any kind of API. */
export class OrderedPages<T> extends ItemStore<T> implements Pages<T> {
  readonly #query: Query<T>;
  readonly #listener: PagesListener<T>;
  readonly #edits = new PendingEdits<T>(this.keyOf, () => this.isLoading);
  #paginator?: Paginator<T>;
  #request?: AbortController;
  #failure?: Failure;
  /** The length of the first page, once it has arrived. */
  #pageLength?: number;
  /** How many items the server had beyond the last page. */
  #remainingCount?: number;
  #latency = 0;
  #needsRefresh = false;
  /**
   * Set by the first refresh, since any cached page of this query may be out of date from then on.
   */
  #bypassesCache = false;

  constructor(query: Query<T>, listener: PagesListener<T>) {
    super(keyReader(query.itemKey));
    this.#query = query;
    this.#listener = listener;
  }

  override get total(): number | undefined {
    return this.#remainingCount === undefined ? undefined : this.length + this.#remainingCount;
  }

  get hasFirstPage(): boolean {
    return this.#pageLength !== undefined;
  }

  get isLoading(): boolean {
    return !!this.#request;
  }

  get isComplete(): boolean {
    return !!this.#paginator?.done && !this.#needsRefresh;
  }

  get isRefreshing(): boolean {
    return this.#needsRefresh && !this.#failure;
  }

  get failure(): Failure | undefined {
    return this.#failure;
  }

  get expectedCount(): number {
    const isDue = this.#failure ? this.length > 0 : this.isLoading || !this.hasFirstPage;
    if (!isDue || this.#needsRefresh) return 0;
    return Math.min(this.#pageLength || this.#query.pageSize, this.#remainingCount ?? Infinity);
  }

  get latency(): number {
    return this.#latency;
  }

  /** Replaces the loaded items. Paging continues from where it was. */
  override replace(items: readonly T[]): void {
    this.#trackLengthChange(() => super.replace(items));
  }

  override add(items: readonly T[], at: number): boolean {
    for (const item of items) this.#edits.restore(item);
    return this.#trackLengthChange(() => super.add(items, at));
  }

  override update(item: T): boolean {
    this.#edits.update(item);
    return super.update(item);
  }

  override remove(key: string): boolean {
    this.#edits.remove(key);
    return this.#trackLengthChange(() => super.remove(key));
  }

  load({ range, wantsMore, reach }: LoadDemand): void {
    if (this.#request || this.#failure || this.isComplete) return;
    if (this.#needsRefresh && this.hasFirstPage) void this.#refresh(range);
    else if (!this.hasFirstPage || wantsMore || (reach ?? 0) > this.length) void this.#next(reach);
  }

  clearFailure(): void {
    this.#failure = undefined;
  }

  refresh(): void {
    this.pause();
    this.clearFailure();
    this.#edits.forgetUpdates();
    this.#needsRefresh = this.#bypassesCache = true;
  }

  pause(): void {
    this.#request?.abort();
    this.#request = undefined;
  }

  /**
   * Runs an edit and tells the paginator how the length changed, as the server's offsets may too.
   */
  #trackLengthChange<Result>(edit: () => Result): Result {
    const { length } = this;
    const result = edit();
    this.#paginator?.shift(this.length - length);
    return result;
  }

  #next(reach = 0): Promise<void> {
    const { prepends, reverses } = this.#query;
    return this.#run(async (paginator, signal) => {
      const page = await paginator.next({ signal, reach });
      signal.throwIfAborted();
      const items = this.#edits.apply(page);
      paginator.shift(items.length - page.length);
      this.addPage(reverses ? [...items].reverse() : items, prepends);
      this.#pageLength ??= page.length;
      // During a jump, later pages are already in flight and may predate the updates.
      if (this.length >= reach) this.#edits.forgetUpdates();
      return items;
    });
  }

  #refresh([start, end]: Range): Promise<void> {
    const { prepends, reverses, firstPage = 1, pageSize } = this.#query;
    // `reread` takes items in the server's order, which is the reverse of a chat's display order.
    const reverseIf = (items: readonly T[], reversed: boolean): readonly T[] =>
      reversed ? [...items].reverse() : items;
    const range: Range = prepends ? [this.length - end, this.length - start] : [start, end];
    return this.#run(async (paginator, signal) => {
      const inOrder = (page: T[]): readonly T[] => reverseIf(page, prepends && !reverses);
      const reader = {
        goTo: (page: number) => paginator.goTo(firstPage + page, { signal }).then(inOrder),
        next: () => paginator.next({ signal }).then(inOrder),
      };
      const before = reverseIf(this.toArray(), prepends);
      const after = await reread(reader, before, range, this.#pageLength || pageSize, this.keyOf);
      signal.throwIfAborted();
      const items = this.#edits.apply(after);
      paginator.shift(items.length - after.length);
      super.replace(reverseIf(items, prepends));
      this.#edits.forgetUpdates();
      const old = new Set(before);
      return items.filter((item) => !old.has(item));
    });
  }

  /** Runs a request, of which there is one at a time. `load` returns the items that it added. */
  async #run(
    load: (paginator: Paginator<T>, signal: AbortSignal) => Promise<readonly T[]>,
  ): Promise<void> {
    const { signal } = (this.#request = new AbortController());
    const started = performance.now();
    this.#listener.stateChanged();
    let items: readonly T[];
    try {
      items = await load((this.#paginator ??= this.#createPaginator()), signal);
    } catch (error) {
      if (signal.aborted) return;
      const range: Range = [this.length, this.length + this.expectedCount];
      this.#request = undefined;
      this.#failure = toFailure(error, range);
      return this.#listener.failed(this.#failure.error);
    }
    const { remaining, page: number, done: isLast } = this.#paginator;
    if (!signal.aborted) {
      this.#request = undefined;
      this.#needsRefresh = false;
    }
    this.#latency = performance.now() - started;
    this.#remainingCount = remaining;
    this.#listener.loaded([{ items, number, isLast }]);
  }

  #createPaginator(): Paginator<T> {
    const fetcher: Fetcher = {
      fetch: (url, init) =>
        traffic.fetch(url, this.#bypassesCache ? { ...init, cache: 'no-cache' } : init),
      get session() {
        return traffic.session;
      },
    };
    const initialPage = this.#bypassesCache ? undefined : this.#query.initialPage;
    return new Paginator({ ...this.#query, initialPage, traffic: fetcher });
  }
}
