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

/** A list with `sparse`, in whose entries an item is `undefined` until its page has come. */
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
 * A list that loads pages as the reader scrolls and keeps only the rows near the viewport in the
 * document. Rows come from a `<template>`, or from a framework that renders `entries` as children
 * with `data-key`.
 *
 * @tag infinite-list
 * @attr {string} [src] - The URL of the pages. May hold `{page}`, `{offset}`, `{limit}` and `{cursor}`.
 * @attr {string} [params] - Query parameters for every page. A change of value starts again.
 * @attr {number} [page-size=20] - The `{limit}` to ask for.
 * @attr {number} [first-page=1] - The first `{page}`.
 * @attr {string} [item-key=id] - The path of an item's id.
 * @attr {string} [items-path] - The path of a response's array, where that is ambiguous.
 * @attr {string} [next-path] - The path of a response's next URL, cursor or "has more" flag.
 * @attr {string} [total-path] - The path of the number of items in all pages.
 * @attr {'same-origin' | 'include' | 'omit'} [credentials=same-origin] - As for `fetch`, on the origin of `src`.
 * @attr {string} [timeout=30s] - The limit on one attempt at a page of `src`. A `source` has one only if it is set.
 * @attr {string} [template] - The id of a `<template>` elsewhere, in place of a child.
 * @attr {boolean} [sparse] - Spans every item, and loads only the pages in view. Needs `{page}` or `{offset}`, and a total.
 * @attr {'virtual' | 'masonry' | 'flow'} [layout=virtual] - `masonry` fills the shortest column. `flow` keeps every row, laid out by the page's CSS.
 * @attr {string} [group-by] - The path of a value. Each run of items that share it gets a sticky heading.
 * @attr {number | string} [columns=1] - A number of columns, or the least width of one, such as `200px`.
 * @attr {boolean} [horizontal] - Runs along the line of text instead of down.
 * @attr {'start' | 'end'} [anchor=start] - With `end`, starts at the bottom, loads upward and follows new rows.
 * @attr {'newest-first' | 'oldest-first'} [page-order=newest-first] - With `anchor="end"`, the order within a page.
 * @attr {boolean} [manual] - Loads each page after the first by a "Load more" button.
 * @attr {string} [label] - The list's name for assistive technology.
 * @fires {CustomEvent<{ entries: ListEntry[], groups: ListGroup[] }>} range-change - Other items need rows, or other groups headings. It does not bubble.
 * @fires {CustomEvent<{ items: unknown[], page: number, total: number | undefined }>} page-load - A page has been added.
 * @fires {CustomEvent<{ error: unknown }>} page-error - A page has failed, after its retries.
 * @fires {CustomEvent<{ total: number }>} list-end - The last page has been added.
 * @slot - Children without `data-key` stand before the rows, as a header.
 * @slot placeholder - A `<template>` for a row whose item is on its way.
 * @slot group - A `<template>` for a group's heading, bound to its first item.
 * @slot loading - Shown while a page loads.
 * @slot empty - Shown when there are no items.
 * @slot error - Shown when a page has failed. A `<button>` in it takes the place of Retry.
 * @slot end - Shown after the last item.
 * @slot retry - The text of the Retry button.
 * @slot more - The text of the "Load more" button.
 * @csspart rows - The grid of rows.
 * @csspart group - The sticky box around a group's heading.
 * @csspart status - The box that holds the slots and the button.
 * @csspart button - Retry and "Load more".
 * @csspart spinner - In the default `loading` content.
 * @csspart error-message - The cause, in the default `error` content.
 * @cssState loading - A page is on its way.
 * @cssState more - There are further pages, and none is on its way.
 * @cssState error - A page has failed.
 * @cssState empty - There are no items.
 * @cssState end - Every item has been loaded.
 * @cssState stale - The rows are those of an earlier query, until the new one's first page comes.
 */
export class InfiniteList<T = unknown, Unloaded = never> extends SluiceElement {
  static override properties = { ...settings, items: { attribute: false, noAccessor: true } };
  static override styles = [boxStyles, groupStyles, flowStyles, statusStyles];
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', slotAssignment: 'manual' };

  declare src: string | undefined;
  /** Loads a page by any other means than `src`. A new function alone does not start again. */
  declare source: PageSource<T> | undefined;
  /** Query parameters for every page, as an object, a query string, a `FormData` or a `Map`. Compared by value. */
  declare params: Params | undefined;
  /** The first query's first page, as `{ items, total, next }`, if the server has fetched it already. */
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
      // A list around this one would take these entries for its own.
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

  /** The items that are loaded. Set it to show an array, which is neither copied nor changed. */
  get items(): readonly T[] {
    return this.#feed.items.toArray();
  }

  set items(items: readonly T[] | null | undefined) {
    if (Array.isArray(items)) this.#feed.replace(items as T[]);
    else if (items != null) this.warn(invalid('items', 'an array', items).message);
    else if (!this.#feed.isPaged) this.#feed.clear();
  }

  /** The items that should have a row now, in order. */
  get entries(): readonly ListEntry<T | Unloaded>[] {
    return this.#view.rows.entries;
  }

  /** The groups that should have a heading now, in order. */
  get groups(): readonly ListGroup<T>[] {
    return this.#view.rows.groups;
  }

  /** The number of items in all pages, if it is known. */
  get total(): number | undefined {
    return this.#feed.total;
  }

  /** What the list is doing, as its custom states show it. */
  get state(): ListState {
    return this.#feed.state;
  }

  /** The entry whose row holds a node, such as an event's target. */
  entryOf(target: EventTarget | null): ListEntry<T | Unloaded> | undefined {
    return this.#view.rows.entryOf(target);
  }

  /** Scrolls to an item, and loads it if need be. Resolves to true once its row is in place, or to false if that fails or the reader goes elsewhere. */
  scrollToIndex(index: number, { align = 'start' }: { align?: ListAlign } = {}): Promise<boolean> {
    if (!Number.isInteger(index) || index < 0) throw invalid('index', 'a whole number', index);
    if (!ALIGNMENTS.includes(align))
      throw invalid('align', `one of ${ALIGNMENTS.join(', ')}`, align);
    // A new query drops the destination of the old one, so one that was just set goes first.
    if (this.isAttached) this.#query.configure(this.lifetime);
    const arrival = this.#view.scrolling.toIndex(index, align);
    this.requestUpdate();
    if (this.isAttached) this.performUpdate();
    return arrival;
  }

  /** Starts again from the first page. The rows stay until it comes. */
  reload(): void {
    this.#query.reload();
  }

  /** Loads the pages in view again, and keeps the reader's place. Resolves when that is over. */
  refresh(): Promise<void> {
    return this.#feed.refresh();
  }

  /** Asks again for the page that failed. */
  retry(): void {
    if (this.#feed.failure) this.loadMore();
  }

  /** Loads the next page now, unless one is on its way or there is none. */
  loadMore(): void {
    this.#feed.clearFailure();
    this.#view.requestPage();
  }

  /** Adds items at the `'end'`, the `'start'` or an index. One whose key is there is updated. */
  addItems(items: readonly T[], { at = 'end' }: { at?: 'start' | 'end' | number } = {}): void {
    if (!Array.isArray(items)) throw invalid('items', 'an array', items);
    const index = at === 'start' ? 0 : at === 'end' ? Number.MAX_SAFE_INTEGER : at;
    if (!Number.isInteger(index) || index < 0) throw invalid('at', 'start, end or an index', at);
    this.#edit((store) => store.add(items as T[], index));
  }

  /** Replaces the item that has the same key, and refreshes its row. False if there is none. */
  updateItem(item: T): boolean {
    const found = this.#edit((store) => store.update(item));
    if (found) this.#view.rows.markChanged(item);
    return found;
  }

  /** Removes the item with this key. False if there is none. */
  removeItem(key: string | number): boolean {
    return this.#edit((store) => store.remove(String(key)));
  }

  /** Gives the list the focus, so that keys scroll it. */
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
    // Listeners find the page's rows in place.
    this.performUpdate();
    this.emit('page-load', { items, page, total });
    if (isLast) this.emit('list-end', { total });
  }

  #failed(error: unknown): void {
    const { name, message, status = 0 } = error as Error & { status?: number };
    // A source may go through another `Traffic`, whose reset shows only in this way.
    if (name === 'ResetError') return this.#query.reset(error);
    // A response that came and cannot be used is the author's to fix; the network's faults are not.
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
