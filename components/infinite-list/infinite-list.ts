// The element holds the public API and connects three parts:
//
// - `QueryController` turns the attributes and filters into a query.
// - `Feed` (data/) holds the items, and loads the query's pages.
// - `ListView` shows the feed, and tells it which pages the user needs. It uses layout/ to choose
//   the rows, geometry/ to compute their positions, rendering/ to create their DOM, and scrolling/
//   to read and control the scroll container.
//
// An "item" is a piece of data, an "entry" is an item with its index and key, and a "row" is the
// element that shows an entry.

import type { PropertyValues } from '@lit/reactive-element';
import { invalid } from '../../core/options/invalid.js';
import type { PageSource, Params } from '../../core/paging/types.js';
import { SluiceElement } from '../base/sluice-element.js';
import type { EditableCollection } from './data/collection.js';
import { Feed } from './data/feed.js';
import type { LoadedPage } from './data/pages.js';
import { ListView } from './list-view.js';
import { QueryController } from './query-controller.js';
import { settings } from './settings.js';
import { boxStyles } from './styles/boxes.js';
import { flowStyles } from './styles/flow.js';
import { groupStyles } from './styles/groups.js';
import { statusStyles } from './styles/status.js';
import type { InitialPage, ListAlign, ListEntry, ListGroup, ListState } from './types.js';

export type { InitialPage, ListAlign, ListEntry, ListGroup, ListState };
export type { SparseListEntry } from './types.js';

/** The type of a list with `sparse`. An entry's `item` is `undefined` until its page loads. */
export type SparseList<T = unknown> = InfiniteList<T, undefined>;

const ALIGNMENTS = ['start', 'center', 'end', 'nearest'];

export interface InfiniteListEventMap<T = unknown> {
  'range-change': CustomEvent<{
    entries: readonly ListEntry<T>[];
    groups: readonly ListGroup<T>[];
  }>;
  'page-load': CustomEvent<{ items: readonly T[]; page?: number; total: number | undefined }>;
  'page-error': CustomEvent<{ error: unknown }>;
  'list-end': CustomEvent<{ total: number }>;
}

/**
 * A list that loads pages as the user scrolls and keeps only the rows near the viewport in the
 * document. Rows come from a `<template>`, or from a framework that renders `entries` as children
 * with `data-key`.
 *
 * @tag infinite-list
 * @attr {string} [src] - The URL to load pages from. It may contain `{page}`, `{offset}`, `{limit}` and `{cursor}`.
 * @attr {string} [params] - Query parameters for every request. Changing them reloads the list.
 * @attr {number} [page-size=20] - How many items to request per page: the value of `{limit}`.
 * @attr {number} [first-page=1] - The number of the first page: the first value of `{page}`.
 * @attr {string} [item-key=id] - The path to each item's unique id.
 * @attr {string} [items-path] - The path to the array of items in a response. Needed only if the list cannot find it.
 * @attr {string} [next-path] - The path to the next URL, cursor or "has more" flag in a response.
 * @attr {string} [total-path] - The path to the total number of items in a response.
 * @attr {'same-origin' | 'include' | 'omit'} [credentials=same-origin] - The `credentials` option of `fetch`, for requests to the origin of `src`.
 * @attr {string} [timeout=30s] - The time limit for each attempt to load a page. The default does not apply to a `source`.
 * @attr {string} [template] - The id of a `<template>` to use for rows, instead of a child template.
 * @attr {boolean} [sparse] - Sizes the scrollbar for all items and loads only the pages in view. Needs `{page}` or `{offset}`, and a total.
 * @attr {'virtual' | 'masonry' | 'flow'} [layout=virtual] - `virtual` renders only the rows near the viewport. `masonry` also puts each in the shortest column. `flow` renders every row and leaves the layout to your CSS.
 * @attr {string} [group-by] - The path to a value in each item. Consecutive items with the same value get a sticky heading.
 * @attr {number | string} [columns=1] - The number of columns, or a minimum column width such as `200px`.
 * @attr {boolean} [horizontal] - Scrolls horizontally, in the direction of the text.
 * @attr {'start' | 'end'} [anchor=start] - With `end`, the list works like a chat: it starts at the bottom, loads upward and scrolls to new rows.
 * @attr {'newest-first' | 'oldest-first'} [page-order=newest-first] - With `anchor="end"`, the order of the items within each page.
 * @attr {boolean} [manual] - Shows a "Load more" button instead of loading pages on scroll.
 * @attr {string} [label] - The list's accessible name.
 * @fires {CustomEvent<{ entries: ListEntry[], groups: ListGroup[] }>} range-change - The entries or groups to render have changed. This event does not bubble.
 * @fires {CustomEvent<{ items: unknown[], page: number, total: number | undefined }>} page-load - A page has loaded and its items have been added.
 * @fires {CustomEvent<{ error: unknown }>} page-error - A page has failed to load, after any retries.
 * @fires {CustomEvent<{ total: number }>} list-end - The last page has loaded.
 * @slot - Children without `data-key` are shown before the rows, as a header.
 * @slot placeholder - A `<template>` for a row whose item is still loading.
 * @slot group - A `<template>` for a group's heading, bound to its first item.
 * @slot loading - Shown while a page loads.
 * @slot empty - Shown when there are no items.
 * @slot error - Shown when a page fails to load. A `<button>` in it replaces the Retry button.
 * @slot end - Shown after the last item.
 * @slot retry - The text of the Retry button.
 * @slot more - The text of the "Load more" button.
 * @csspart rows - The grid of rows.
 * @csspart group - The sticky box around a group's heading.
 * @csspart status - The box that holds the loading, empty, error or end message, and the button.
 * @csspart button - The Retry or "Load more" button.
 * @csspart spinner - The spinner in the default `loading` content.
 * @csspart error-message - The cause of the failure, in the default `error` content.
 * @cssState loading - A page is loading.
 * @cssState more - There are more pages, and none is loading.
 * @cssState error - A page has failed to load.
 * @cssState empty - There are no items.
 * @cssState end - Every item has been loaded.
 * @cssState stale - The query has changed, and the old rows are shown until the new first page arrives.
 */
export class InfiniteList<T = unknown, Unloaded = never> extends SluiceElement {
  static override properties = { ...settings, items: { attribute: false, noAccessor: true } };
  static override styles = [boxStyles, groupStyles, flowStyles, statusStyles];
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', slotAssignment: 'manual' };

  declare src: string | undefined;
  /**
   * A function that loads a page, used instead of `src`. Assigning a new function does not reload
   * the list.
   */
  declare source: PageSource<T> | undefined;
  /**
   * Query parameters for every request, as an object, a query string, a `FormData` or a `Map`. The
   * list reloads when their values change.
   */
  declare params: Params | undefined;
  /**
   * A first page that your server has already fetched, as `{ items, total, next }`. It applies to
   * the list's first query only.
   */
  declare initialPage: InitialPage<T> | undefined;
  declare pageSize: number;
  declare firstPage: number | undefined;
  declare itemKey: string;
  declare itemsPath: string | undefined;
  declare nextPath: string | undefined;
  declare totalPath: string | undefined;
  declare credentials: RequestCredentials;
  declare timeout: number | undefined;
  declare template: string | undefined;
  declare sparse: boolean;
  declare layout: 'virtual' | 'masonry' | 'flow';
  declare groupBy: string | undefined;
  declare columns: number | string;
  declare horizontal: boolean;
  declare anchor: 'start' | 'end';
  declare pageOrder: 'newest-first' | 'oldest-first';
  declare manual: boolean;
  declare label: string | undefined;

  readonly #warned = new Set<string>();
  readonly #feed: Feed<T> = new Feed({
    changed: (change) => {
      this.#view.feedChanged(change);
      this.requestUpdate();
    },
    loaded: (page) => this.#loaded(page),
    failed: (error) => this.#failed(error),
    warn: (message) => this.#warnOnce(message),
  });
  readonly #view: ListView<T> = new ListView<T>(this, this.#feed, {
    entriesChanged: () => {
      const { entries, groups } = this;
      // It must not bubble: an enclosing list's listener would render these entries as its own.
      this.emit('range-change', { entries, groups }, { bubbles: false });
    },
    pressed: () => this.loadMore(),
    warn: (message) => this.#warnOnce(message),
    setState: (name, on) => this.setState(name, on),
  });
  readonly #query: QueryController<T> = new QueryController<T>(this, this.#feed, {
    queryChanged: (text, isFirst) => this.#view.scrolling.setQuery(text, isFirst),
    signedOut: () => this.#view.scrolling.cancel(),
  });

  /** The loaded items. Set it to show an array, which the list does not copy or modify. */
  get items(): readonly T[] {
    return this.#feed.items.toArray();
  }

  set items(items: readonly T[] | null | undefined) {
    if (Array.isArray(items)) this.#feed.replace(items as T[]);
    else if (items != null) this.warn(invalid('items', 'an array', items).message);
    else if (!this.#feed.isPaged) this.#feed.clear();
  }

  /** The items to render now, in order, each as `{ index, key, item }`. */
  get entries(): readonly ListEntry<T | Unloaded>[] {
    return this.#view.rows.entries;
  }

  /** The groups that need a heading now, in order. */
  get groups(): readonly ListGroup<T>[] {
    return this.#view.rows.groups;
  }

  /** The number of items in all pages, if it is known. */
  get total(): number | undefined {
    return this.#feed.total;
  }

  /** The loading state: `idle`, `loading`, `more`, `error`, `empty` or `end`. */
  get state(): ListState {
    return this.#feed.state;
  }

  /** Returns the entry of the row that contains a node, such as an event's target. */
  entryOf(target: EventTarget | null): ListEntry<T | Unloaded> | undefined {
    return this.#view.rows.entryOf(target);
  }

  /**
   * Scrolls to an item, loading it first if necessary. Resolves to `true` once its row is in place,
   * or to `false` if loading fails or the user scrolls elsewhere.
   */
  scrollToIndex(index: number, { align = 'start' }: { align?: ListAlign } = {}): Promise<boolean> {
    if (!Number.isInteger(index) || index < 0) throw invalid('index', 'a whole number', index);
    if (!ALIGNMENTS.includes(align))
      throw invalid('align', `one of ${ALIGNMENTS.join(', ')}`, align);
    // A query change cancels any pending scroll, so apply the latest settings before starting one.
    if (this.isAttached) this.#query.configure(this.lifetime);
    const arrival = this.#view.scrolling.toIndex(index, align);
    this.requestUpdate();
    if (this.isAttached) this.performUpdate();
    return arrival;
  }

  /** Reloads from the first page. The current rows stay until it arrives. */
  reload(): void {
    this.#query.reload();
  }

  /**
   * Reloads the pages in view and keeps the scroll position. Resolves when they have loaded or
   * failed.
   */
  refresh(): Promise<void> {
    return this.#feed.refresh();
  }

  /** Requests the failed page again. */
  retry(): void {
    if (this.#feed.failure) this.loadMore();
  }

  /** Loads the next page now. Does nothing if a page is loading or there are no more. */
  loadMore(): void {
    this.#feed.clearFailure();
    this.#view.requestPage();
  }

  /**
   * Inserts items at `'end'`, `'start'` or an index. An item whose key is already in the list is
   * updated in place.
   */
  addItems(items: readonly T[], { at = 'end' }: { at?: 'start' | 'end' | number } = {}): void {
    if (!Array.isArray(items)) throw invalid('items', 'an array', items);
    const index = at === 'start' ? 0 : at === 'end' ? Number.MAX_SAFE_INTEGER : at;
    if (!Number.isInteger(index) || index < 0) throw invalid('at', 'start, end or an index', at);
    this.#edit((store) => store.add(items as T[], index));
  }

  /**
   * Replaces the item that has the same key and updates its row. Returns `false` if there is no
   * such item.
   */
  updateItem(item: T): boolean {
    const found = this.#edit((store) => store.update(item));
    if (found) this.#view.rows.markChanged(item);
    return found;
  }

  /** Removes the item with this key. Returns `false` if there is no such item. */
  removeItem(key: string | number): boolean {
    return this.#edit((store) => store.remove(String(key)));
  }

  /** Focuses the list, so that the keyboard scrolls it. */
  override focus(): void {
    this.#view.focus();
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.append(this.#view.element);
    return root;
  }

  protected override attached(): void {
    this.#view.connect(this.lifetime);
    this.#sync(true);
  }

  protected override moved(): void {
    this.#view.moved();
    this.requestUpdate('params', {});
  }

  protected override updated(changed: PropertyValues): void {
    if (this.isAttached) this.#sync(changed.size > 0);
    else this.#view.showHeader();
  }

  // Children are slotted by hand, and observers run only a microtask later. Angular inserts a tag
  // before its children, and may focus or measure one of them in that same tick.
  override append(...nodes: (Node | string)[]): void {
    super.append(...nodes);
    this.#showEarlyHeader();
  }

  override appendChild<Child extends Node>(node: Child): Child {
    return this.insertBefore(node, null);
  }

  override insertBefore<Child extends Node>(node: Child, child: Node | null): Child {
    super.insertBefore(node, child);
    if (!(node instanceof Element && node.hasAttribute('data-key'))) this.#showEarlyHeader();
    return node;
  }

  #showEarlyHeader(): void {
    if (this.isConnected && !this.isAttached) this.#view.showHeader();
  }

  #edit(change: (items: EditableCollection<T>) => boolean): boolean {
    this.#feed.setKey(this.itemKey);
    return this.#feed.edit(change);
  }

  #sync(reconfigured: boolean): void {
    this.#feed.setKey(this.itemKey);
    if (reconfigured) {
      this.#query.configure(this.lifetime);
      this.#view.configure();
    }
    this.#view.update();
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.warn(message);
    this.#warned.add(message);
  }

  #loaded({ items, number: page, isLast }: LoadedPage<T>): void {
    const { total } = this.#feed;
    // Render first, so that event listeners find the page's rows in the DOM.
    this.performUpdate();
    this.emit('page-load', { items, page, total });
    if (isLast) this.emit('list-end', { total });
  }

  #failed(error: unknown): void {
    const { name, message, status = 0 } = error as Error & { status?: number };
    // A `source` may use its own `Traffic`. This error is the only sign that it was reset.
    if (name === 'ResetError') return this.#query.reset(error);
    // An unusable response is a mistake that the developer can fix. A network or HTTP error is not.
    if (!this.source && /^(Response)?Error$/.test(name) && status < 400) this.warn(message);
    this.performUpdate();
    this.emit('page-error', { error });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'infinite-list': InfiniteList;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges the events in
  interface HTMLElementEventMap extends InfiniteListEventMap {}
}
