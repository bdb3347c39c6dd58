import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { filtersReady } from '../base/list-filters.js';
import { documentParsed } from '../base/markup-ready.js';
import { policiesReady } from '../base/policies-ready.js';
import { flag, setting, type Setting } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import { watchChildren } from '../dom/watch-children.js';
import { CUSTOM_STATES, type PagingState } from '../status/status-view.js';
import { statusViewStyles } from '../status/styles.js';
import { fetchPage } from './fetching/fetch-page.js';
import { defaultLinkSelector } from './find-links.js';
import { followQuery } from './follow-query.js';
import { AddressSync } from './history/address-sync.js';
import { readPlace } from './history/place.js';
import { pageNumberOf } from './page-numbers.js';
import { DIRECTIONS, readPage, type Direction, type Page } from './page.js';
import { Search } from './search.js';
import { Series } from './series.js';
import { PagesView } from './view/pages-view.js';
import { styles } from './view/styles.js';

function selector<F>(fallback: F): Setting<string | F> {
  return setting(fallback, 'a CSS selector', (text) =>
    CSS.supports(`selector(:not(${text}))`) ? text : undefined,
  );
}

/**
 * Infinite scroll for pages that a server renders. It fetches the next link as the reader nears
 * it, and adds that page's items after the last one here.
 *
 * @tag infinite-pages
 * @attr {string} item-selector - Matches the items, here and in the pages that are fetched.
 * @attr {string} next-selector - Matches the link to the next page, inside the tag or outside. By default, an `<a>` or `<link>` with `rel="next"`.
 * @attr {string} prev-selector - The same for the page before. By default, `rel="prev"`.
 * @attr {boolean} sync-url - Keeps the address on the page in view, and returns there after Back or a reload.
 * @attr {boolean} manual - Loads a page only when the reader presses the link or "Load more".
 * @fires {CustomEvent<{ items: Element[], url: string, page: number | undefined, total: number | undefined }>} page-load - A page has been added. `page` is the number in its address, if there is one.
 * @fires {CustomEvent<{ error: unknown }>} page-error - A page has failed, after its retries.
 * @fires {CustomEvent<{ total: number }>} list-end - The last page has been added.
 * @slot - The server's markup: the items in any parent, and the links.
 * @slot loading - Shown while a page loads.
 * @slot empty - Shown when there are no items.
 * @slot error - Shown when a page has failed. A `<button>` in it takes the place of Retry.
 * @slot end - Shown after the last item.
 * @slot retry - The text of the Retry button.
 * @slot more - The text of the "Load more" button.
 * @slot earlier - The text of the "Load earlier items" button.
 * @csspart status - The boxes, after the items and before them, that hold the slots and the button.
 * @csspart button - Retry, "Load more" and "Load earlier items".
 * @csspart spinner - In the default `loading` content.
 * @csspart error-message - The cause, in the default `error` content.
 * @cssState loading - A page is on its way.
 * @cssState more - There are further pages, and none is on its way.
 * @cssState error - A page has failed.
 * @cssState empty - There are no items.
 * @cssState end - The last page has been loaded.
 * @cssState stale - The items are those of an earlier search, until the new one's first page comes.
 */
export class InfinitePages extends SluiceElement {
  static override properties: PropertyDeclarations = {
    itemSelector: selector(undefined),
    nextSelector: selector(defaultLinkSelector('next')),
    prevSelector: selector(defaultLinkSelector('prev')),
    syncUrl: flag(),
    manual: flag(),
  };
  static override styles = [statusViewStyles, styles];

  declare itemSelector: string | undefined;
  declare nextSelector: string;
  declare prevSelector: string;
  declare syncUrl: boolean;
  declare manual: boolean;

  readonly #series: Series = new Series({
    fetch: async (request) => {
      await policiesReady(this);
      return fetchPage(this, request);
    },
    changed: () => this.requestUpdate(),
    loaded: (page, direction) => this.#loaded(page, direction),
    failed: (error) => this.#failed(error),
  });
  readonly #view = new PagesView(this, this.#series);
  /** The page that the browser opened, until another has been fetched. */
  #served?: Page;
  #hasStarted = false;
  #search?: Search;
  #address?: { sync: AddressSync; controller: AbortController };

  /** The items that are in the page now. */
  get items(): Element[] {
    return this.#view.items.all;
  }

  /** What it is doing, as its custom states show it. */
  get state(): PagingState {
    const [next, prev] = DIRECTIONS.map((direction) => this.#series.stateAt(direction));
    return next !== 'loading' && (prev === 'loading' || prev === 'error') ? prev : next!;
  }

  /** Loads the next page now, unless one is on its way or there is none. */
  loadMore(): void {
    void this.#series.load('next');
  }

  /** Loads the page before the first one shown, if there is one. */
  loadEarlier(): void {
    void this.#series.load('prev');
  }

  /** Asks again for the page that failed. */
  retry(): void {
    for (const direction of DIRECTIONS)
      if (this.#series.edges[direction].error) void this.#series.load(direction);
  }

  /** Starts again from the first page that is shown. The items stay until it comes. */
  reload(): void {
    const url = this.#series.pages[0]?.url ?? this.#series.edges.next.url;
    if (url) void this.#series.open(url);
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.append(...this.#view.createNodes());
    return root;
  }

  protected override attached(): void {
    watchChildren(this);
    void this.#connect(this.lifetime);
  }

  protected override detached(): void {
    this.#series.abort();
    this.#followAddress();
  }

  protected override updated(changed: PropertyValues): void {
    if (!this.isAttached || !this.#hasStarted) return;
    const hasNewSelector = [...changed.keys()].some((name) => /Selector$/.test(String(name)));
    // A framework may render the items later than the tag.
    const hasLateItems = this.#served?.items.length === 0 && this.items.length > 0;
    if (this.#served && !this.#series.isStale && (hasNewSelector || hasLateItems)) this.#adopt();
    this.#followAddress();
    this.#view.update();
    for (const name of CUSTOM_STATES) this.setState(name, name === this.state);
    this.setState('stale', this.#series.isStale);
  }

  async #connect(signal: AbortSignal): Promise<void> {
    await documentParsed();
    if (signal.aborted) return;
    const isFirst = !this.#hasStarted;
    const served = isFirst ? this.#adopt() : undefined;
    this.#hasStarted = true;
    // A search may have been given up when the tag left the document.
    if (!this.#series.pages.length) this.loadMore();
    this.#view.connect(signal);
    // Read first, since the button for earlier pages scrolls by its own height.
    const mayRestore = isFirst && this.syncUrl && !scrollY;
    this.#updateNow();
    if (mayRestore) this.#address?.sync.restoreOnArrival();

    await filtersReady(this);
    if (signal.aborted) return;
    const search = (this.#search ??= new Search(
      this,
      served ?? readPage(this, location.href, this),
    ));
    const addressSync = (): AddressSync | undefined => this.#address?.sync;
    followQuery(this, { series: this.#series, search, addressSync }, signal);
  }

  #adopt(): Page {
    if (!this.itemSelector && !this.hasAttribute('item-selector'))
      this.warn('item-selector is needed, such as item-selector=".product"');
    const page = (this.#served = readPage(this, location.href, this));
    this.#series.adopt(page, this.syncUrl ? readPlace()?.trail : undefined);
    this.#view.adopt(page);
    this.#address?.sync.watch(page.items, true);
    return page;
  }

  /** Starts or stops following the page in view, to match `sync-url`. */
  #followAddress(): void {
    if (!this.syncUrl || !this.isAttached) {
      this.#address?.controller.abort();
      this.#address = undefined;
    } else if (!this.#address) {
      const controller = new AbortController();
      this.#address = { controller, sync: new AddressSync(this, this.#series, controller.signal) };
    }
  }

  #updateNow(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  #loaded(page: Page, direction?: Direction): void {
    this.#served = undefined;
    this.#view.show(page, direction);
    this.#address?.sync.watch(page.items, !direction);
    // Listeners find the items, the link and the state in place.
    this.#updateNow();
    const { items, url } = page;
    const isLast = direction !== 'prev' && !this.#series.edges.next.url;
    const total = isLast ? this.items.length : undefined;
    this.emit('page-load', { items: [...items], url, page: pageNumberOf(url), total });
    if (isLast) this.emit('list-end', { total });
  }

  #failed(error: unknown): void {
    // The items of another search would pass for the answer to this one.
    if (!this.#series.pages.length) {
      this.#served = undefined;
      this.#view.clear();
    }
    this.#updateNow();
    this.emit('page-error', { error });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'infinite-pages': InfinitePages;
  }
  // `<infinite-list>` has events of the same names, so these types must fit both tags.
  interface HTMLElementEventMap {
    'page-load': CustomEvent<{
      items: readonly unknown[];
      url?: string;
      page?: number;
      total: number | undefined;
    }>;
    'page-error': CustomEvent<{ error: unknown }>;
    'list-end': CustomEvent<{ total: number }>;
  }
}
