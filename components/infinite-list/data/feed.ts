import { keyReader } from '../../../core/paging/item-key.js';
import { Paginator } from '../../../core/paging/paginator.js';
import type { PaginatorOptions } from '../../../core/paging/types.js';
import { ResetStreak } from '../../reset-streak.js';
import type { ListState } from '../types.js';
import { ItemStore } from './item-store.js';

/** What a list loads, and where each page goes. */
export interface Query<T> extends PaginatorOptions<T> {
  /** Whether a page goes before the items that are there. */
  prepends: boolean;
  /** Whether a page's own items are turned round. */
  reverses: boolean;
}

export interface FeedListener<T> {
  /** The items have changed; with `restarted`, to those of another query. */
  changed(restarted: boolean): void;
  loaded(items: readonly T[], page: number | undefined): void;
  failed(error: unknown): void;
}

/** A list's items: those it was given, the pages loaded so far, and the edits made meanwhile. */
export class Feed<T> {
  /** What is shown. */
  store = new ItemStore<T>(keyReader('id'));
  /** Whether there have been items to show, even none. */
  hasItems = false;
  error: unknown;
  /** Milliseconds that the last page took. */
  latency = 0;

  readonly #listener: FeedListener<T>;
  #itemKey = 'id';
  #query?: Query<T>;
  #paginator?: Paginator<T>;
  #request?: AbortController;
  /** Takes the place of `store` with a restart's first page, so that the list is never blank. */
  #successor?: ItemStore<T>;
  #isSameQuery = false;
  /** Whether the items were set since the last page. They stand in until a new query's first. */
  #isGiven = false;
  /** How many items the server had beyond the last page. */
  #unloaded?: number;
  readonly #resets = new ResetStreak();

  constructor(listener: FeedListener<T>) {
    this.#listener = listener;
  }

  get isPaged(): boolean {
    return !!this.#query;
  }

  /** Whether the items are those of an earlier query. */
  get isStale(): boolean {
    return !!this.#successor;
  }

  get state(): ListState {
    if (this.error) return 'error';
    if (this.#query && !this.#paginator?.done)
      return this.#request || this.isUnstarted ? 'loading' : 'more';
    return this.store.items.length ? 'end' : this.hasItems ? 'empty' : 'idle';
  }

  /** Whether a page could be asked for now. */
  get canLoad(): boolean {
    return !!this.#query && !this.#request && !this.error && !this.#paginator?.done;
  }

  get isUnstarted(): boolean {
    return !this.#paginator?.count;
  }

  get total(): number | undefined {
    const unloaded = this.#query ? this.#unloaded : this.hasItems ? 0 : undefined;
    return unloaded === undefined ? undefined : this.store.items.length + unloaded;
  }

  /** Replaces the items. Further pages carry on from where they were. */
  replace(items: readonly T[]): void {
    this.#paginator?.shift(items.length - this.store.items.length);
    this.store = new ItemStore(this.store.keyOf, items);
    this.#successor = undefined;
    this.hasItems = this.#isGiven = true;
    this.#listener.changed(false);
  }

  /** Goes back to having been given nothing, which is not the same as an empty list. */
  clear(): void {
    this.replace([]);
    this.hasItems = this.#isGiven = false;
    this.#unloaded = undefined;
  }

  setKey(itemKey: string): void {
    if (itemKey === this.#itemKey) return;
    this.#itemKey = itemKey;
    this.store = new ItemStore(keyReader(itemKey), this.store.items);
    this.#listener.changed(false);
  }

  /** Makes a change to the items, and to those that are about to replace them. */
  edit(change: (store: ItemStore<T>) => boolean): boolean {
    if (this.#successor) change(this.#successor);
    const { length } = this.store.items;
    if (!change(this.store)) return false;
    this.#paginator?.shift(this.store.items.length - length);
    this.hasItems = true;
    this.#listener.changed(false);
    return true;
  }

  /** Starts over with another query or with none. Without an argument, with the same one. */
  restart(query: Query<T> | null | undefined = this.#query): void {
    this.pause();
    const isUsed = !!this.#paginator || !!this.#successor;
    this.#isSameQuery = query === this.#query && (!this.#successor || this.#isSameQuery);
    this.#query = query ?? undefined;
    this.#paginator = this.#successor = this.error = undefined;
    if (query && (isUsed || this.#isGiven)) this.#successor = new ItemStore(this.store.keyOf);
    else if (isUsed && !this.#isGiven) this.clear();
  }

  /** Starts over with nothing left of the items, which were those of another user. */
  reset(reason: unknown): void {
    const error = this.error ?? reason;
    this.restart();
    this.clear();
    if (!this.#resets.add()) this.error = error;
    this.#listener.changed(true);
  }

  /** Aborts the page that is on its way. The next `load` asks for it again. */
  pause(): void {
    this.#request?.abort();
    this.#request = undefined;
  }

  /** Loads one page. `reach` is how many items are needed in all, if that is known. */
  async load(reach?: number): Promise<void> {
    const query = this.#query!;
    const { signal } = (this.#request = new AbortController());
    const started = performance.now();
    this.error = undefined;
    let page: T[];
    try {
      page = await (this.#paginator ??= new Paginator(query)).next({ signal, reach });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
      return;
    }
    if (signal.aborted) return;
    this.#request = undefined;
    this.#isGiven = false;
    this.latency = performance.now() - started;
    this.#succeed();
    const { remaining, page: number } = this.#paginator;
    this.store.addPage(query.reverses ? [...page].reverse() : page, query.prepends ? 0 : Infinity);
    this.#unloaded = remaining;
    this.hasItems = true;
    this.#listener.changed(false);
    this.#listener.loaded(page, number);
  }

  #fail(error: unknown): void {
    this.#request = undefined;
    this.error = error || new Error('The page could not be loaded');
    // Rows of another query would pass for the answer to this one.
    if (!this.#isSameQuery) this.#succeed();
    this.#listener.failed(this.error);
  }

  #succeed(): void {
    if (!this.#successor) return;
    this.store = this.#successor;
    this.#successor = this.#unloaded = undefined;
    this.#listener.changed(true);
  }
}
