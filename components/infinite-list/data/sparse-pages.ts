// Sparse paging: the list has a row for every item on the server, but loads only the pages in view.
// Pages are numbered from 0 here, and an item's index is its position on the server.
//
// Page 0 always loads first, because it gives the total and the page length. After that, each call
// to `load` works out the "wanted" pages (those in view, and the one with the focused row),
// requests the missing ones, and aborts requests that are far from them.
//
// If the server adds or removes an item, every later index shifts. A response "contradicts" the
// loaded pages when it shows this, by a different total or by repeating a neighbouring page's item.
// That triggers a refresh: the wanted pages are loaded again and replace all the others in one
// step.

import { keyReader } from '../../../core/paging/item-key.js';
import type { Page } from '../../../core/paging/types.js';
import { NumberedLoader } from './numbered-loader.js';
import { PageTable } from './page-table.js';
import { toFailure } from './pages.js';
import type { LoadDemand, Failure, LoadedPage, Pages, PagesListener, Query } from './pages.js';
import { PendingEdits } from './pending-edits.js';

type Result<T> = { number: number; signal: AbortSignal; page?: Page<T>; error?: unknown };

/** Decides which pages to request. `PageTable` stores them, and `NumberedLoader` fetches them. */
export class SparsePages<T> extends PageTable<T> implements Pages<T> {
  readonly #query: Query<T>;
  readonly #listener: PagesListener<T>;
  readonly #loader: NumberedLoader<T>;
  readonly #edits = new PendingEdits<T>(this.keyOf, () => this.isLoading);
  readonly #requests = new Map<number, AbortController>();
  readonly #failures = new Map<number, Failure>();
  /** Pages that still show their old items, because refreshing them failed. */
  readonly #outdated = new Set<number>();
  #wanted: number[] = [];
  #latency = 0;
  #needsRefresh = false;

  constructor(query: Query<T>, listener: PagesListener<T>) {
    super(keyReader(query.itemKey));
    this.#query = query;
    this.#listener = listener;
    this.#loader = new NumberedLoader(query);
  }

  get total(): number | undefined {
    return this.hasFirstPage ? this.length : undefined;
  }

  get hasFirstPage(): boolean {
    return this.pageLength > 0;
  }

  get isLoading(): boolean {
    return this.#requests.size > 0;
  }

  get isRefreshing(): boolean {
    return this.#needsRefresh;
  }

  /** The failure that is nearest to the middle of the view. */
  get failure(): Failure | undefined {
    const middle = this.#wanted[(this.#wanted.length - 1) >> 1]!;
    const distance = (page: number): number => Math.abs(page - middle);
    const [nearest] = [...this.#failures.keys()].sort((a, b) => distance(a) - distance(b));
    return this.#failures.get(nearest!);
  }

  get expectedCount(): number {
    return this.hasFirstPage || this.#failures.size ? 0 : this.#query.pageSize;
  }

  get latency(): number {
    return this.#latency;
  }

  add(): boolean {
    return this.#warnUnsupported('addItems');
  }

  remove(): boolean {
    return this.#warnUnsupported('removeItem');
  }

  override update(item: T): boolean {
    this.#edits.update(item);
    return super.update(item);
  }

  load(demand: LoadDemand): void {
    this.#wanted = this.#pagesFor(demand);
    this.#dropUnwanted();
    if (demand.isRacing && this.hasFirstPage) return;
    if (this.#needsRefresh) {
      if (!this.isLoading) void this.#loadPages(this.#wanted);
    } else
      for (const number of this.#wanted)
        if (this.#needsLoading(number)) void this.#loadPages([number]);
  }

  clearFailure(): void {
    this.#failures.clear();
  }

  refresh(): void {
    this.pause();
    this.clearFailure();
    this.#edits.forgetUpdates();
    this.#loader.bypassCache();
    this.#needsRefresh = true;
  }

  pause(): void {
    for (const request of this.#requests.values()) request.abort();
    this.#requests.clear();
  }

  #warnUnsupported(method: string): false {
    this.#listener.warn(
      `${method} is not supported with sparse; change the server, then refresh()`,
    );
    return false;
  }

  #pagesFor({ range: [start, end], focused }: LoadDemand): number[] {
    if (!this.length || !this.hasFirstPage) return [0];
    const pages = new Set<number>();
    const last = this.pageOf(Math.max(0, Math.min(end, this.length) - 1));
    for (let page = Math.min(this.pageOf(start), last); page <= last; page++) pages.add(page);
    if (focused !== undefined && focused < this.length) pages.add(this.pageOf(focused));
    return [...pages];
  }

  #needsLoading(page: number): boolean {
    if (this.#requests.has(page) || this.#failures.has(page)) return false;
    return !this.hasPage(page) || this.#outdated.has(page);
  }

  /**
   * Aborts the requests and forgets the failures of pages that are out of view. A page next to a
   * wanted one is kept, so that scrolling back and forth a little does not restart its request.
   */
  #dropUnwanted(): void {
    const before = this.#requests.size + this.#failures.size;
    const isFar = (page: number): boolean => this.#wanted.every((n) => Math.abs(n - page) > 1);
    for (const [page, request] of this.#requests) {
      if (!isFar(page)) continue;
      request.abort();
      this.#requests.delete(page);
    }
    for (const page of this.#failures.keys()) if (isFar(page)) this.#failures.delete(page);
    if (this.#requests.size + this.#failures.size < before) this.#listener.stateChanged();
  }

  /** Loads pages in parallel, and shows them together. */
  async #loadPages(numbers: readonly number[]): Promise<void> {
    const started = performance.now();
    const requests = numbers.map((number) => this.#request(number));
    this.#listener.stateChanged();
    const results = (await Promise.all(requests)).filter(({ signal }) => !signal.aborted);
    if (!results.length) return;
    for (const { number } of results) this.#requests.delete(number);
    this.#latency = performance.now() - started;

    const [{ number, page }] = results as [Result<T>];
    const requirement = page && !this.hasFirstPage && this.#loader.missingRequirement(page);
    if (requirement) return this.#listener.unsupported(requirement);
    // This "total" may only be the page's own length. Paging in order can tell, so switch to that.
    if (page?.isTotalInDoubt && !this.hasFirstPage) return this.#listener.unsupported();
    if (this.#needsRefresh) {
      this.#outdated.clear();
      // A page that failed keeps its old items, unless the others show that they have shifted.
      if (!results.some(({ number, page }) => page && this.isContradictedBy(number, page)))
        for (const result of results) if (!result.page) this.#outdated.add(result.number);
      this.retain((page) => this.#outdated.has(page));
      this.#needsRefresh = false;
    } else if (page && this.isContradictedBy(number, page)) {
      if (this.#wanted.some((page) => this.hasPage(page))) {
        this.refresh();
        return this.#listener.stateChanged();
      }
      this.retain(() => false);
    }
    this.#storeResults(results);
  }

  async #request(number: number): Promise<Result<T>> {
    const request = new AbortController();
    const { signal } = request;
    this.#requests.set(number, request);
    // A server may cap the limit. Asking for exactly its page length keeps the page numbers
    // aligned.
    const limit = this.pageLength || this.#query.pageSize;
    try {
      return { number, signal, page: await this.#loader.load(number, limit, signal) };
    } catch (error) {
      return { number, signal, error };
    }
  }

  #storeResults(results: readonly Result<T>[]): void {
    const { pageSize, firstPage = 1 } = this.#query;
    const loaded: LoadedPage<T>[] = [];
    const failures: Failure[] = [];
    for (const { number, page, error } of results) {
      try {
        if (!page) throw error;
        const items = this.#edits.apply(page.items);
        this.put(number, { ...page, items }, pageSize);
        this.#outdated.delete(number);
        const [start, end] = this.rangeOf(number);
        const isLast = end === this.length;
        if (start < end || !number) loaded.push({ items, number: firstPage + number, isLast });
      } catch (error) {
        failures.push(toFailure(error, this.rangeOf(number)));
        this.#failures.set(number, failures.at(-1)!);
      }
    }
    if (!this.isLoading) this.#edits.forgetUpdates();
    if (this.hasFirstPage) {
      this.trim(this.#wanted);
      this.#listener.loaded(loaded);
    }
    for (const { error } of failures) this.#listener.failed(error);
  }
}
