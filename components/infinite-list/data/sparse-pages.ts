import { keyReader } from '../../../core/paging/item-key.js';
import type { Page } from '../../../core/paging/types.js';
import { NumberedLoader } from './numbered-loader.js';
import { PageTable } from './page-table.js';
import { toFailure } from './pages.js';
import type { LoadDemand, Failure, LoadedPage, Pages, PagesListener, Query } from './pages.js';
import { PendingEdits } from './pending-edits.js';

type Result<T> = { number: number; signal: AbortSignal; page?: Page<T>; error?: unknown };

/**
 * Pages that are loaded by number, wherever the reader is. The first page comes first in any case,
 * since it gives the total and the length of a page.
 *
 * Rows are placed by their position on the server. When an answer shows that positions have changed,
 * the pages in view are loaded again and replace the others all at once.
 */
export class SparsePages<T> extends PageTable<T> implements Pages<T> {
  readonly #query: Query<T>;
  readonly #listener: PagesListener<T>;
  readonly #loader: NumberedLoader<T>;
  readonly #edits = new PendingEdits<T>(this.keyOf);
  readonly #requests = new Map<number, AbortController>();
  readonly #failures = new Map<number, Failure>();
  /** Pages that show old rows, because loading them again has failed. */
  readonly #outdated = new Set<number>();
  /** The pages that the reader needs. */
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
    if (this.isLoading) this.#edits.update(item);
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

  /** A page next to a wanted one is left alone, or a reader who wavers would restart it each time. */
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

  /** Loads pages at the same time, and shows them together. */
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
    // A total that equals the first page's length may be only that, which paging in order finds out.
    if (page?.isTotalInDoubt && !this.hasFirstPage) return this.#listener.unsupported();
    if (this.#needsRefresh) {
      this.#outdated.clear();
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
    // Once a server has shown its limit, it is asked for just that, so that it counts pages by it.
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
