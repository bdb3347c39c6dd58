import type { ReactiveElement } from '@lit/reactive-element';
import { toRecord, toSearchParams } from '../../core/paging/params.js';
import type { PageSource } from '../../core/paging/types.js';
import { traffic } from '../../core/fetch/shared-traffic.js';
import { FILTERS_CHANGED, filtersReady, readFilters } from '../base/list-filters.js';
import { policiesReady } from '../base/policies-ready.js';
import type { Feed } from './data/feed.js';
import type { Query } from './data/pages.js';
import { querySettings, type ListSettings } from './settings.js';
import { supportedOptions } from './supported-options.js';

type Host<T> = ReactiveElement & ListSettings<T>;

export interface QueryListener {
  /** The query has changed. `text` identifies it, and is empty without `src` or `source`. */
  queryChanged(text: string, isFirst: boolean): void;
  /** `traffic.reset()` has been called, so the loaded pages belong to the previous user. */
  signedOut(): void;
}

/**
 * Builds the query from the list's settings and filter inputs, and passes it to the feed whenever
 * it changes. Also clears the feed when the user signs out.
 */
export class QueryController<T> {
  readonly #host: Host<T>;
  readonly #feed: Feed<T>;
  readonly #listener: QueryListener;
  /** The current query, serialized so that it can be compared. */
  #text?: string;
  #query?: Query<T>;
  /** Aborts when the list leaves the document. Unset until `#connect` first runs. */
  #lifetime?: AbortSignal;
  /**
   * Whether the filter and policy elements are ready. An earlier request would miss their values.
   */
  #isReady = false;
  /** The first query after becoming ready. `initialPage` belongs to that query only. */
  #firstText?: string;
  #usesInitialPage = true;
  /** Aborts when the current user signs out. */
  #session?: AbortSignal;
  /** The `source` at the last reset. Its closure may hold the previous user's token. */
  #sourceAtReset?: PageSource<T>;

  constructor(host: Host<T>, feed: Feed<T>, listener: QueryListener) {
    this.#host = host;
    this.#feed = feed;
    this.#listener = listener;
  }

  get #isPaged(): boolean {
    return !!(this.#host.src || this.#host.source);
  }

  /**
   * Reloads if the settings or filters have changed the query. `lifetime` aborts on disconnection.
   */
  configure(lifetime: AbortSignal): void {
    if (!this.#isPaged) return this.#setQuery('', undefined);
    if (this.#isReady || !this.#text) this.#readQuery();
    if (this.#sourceAtReset && this.#sourceAtReset !== this.#host.source) {
      // A framework renders the next user's source a moment after the reset.
      if (this.#feed.awaitsFirstPage && !this.#feed.failure) this.#feed.reload();
      this.#sourceAtReset = undefined;
    }
    if (this.#isReady) this.#feed.resume();
    if (lifetime !== this.#lifetime) void this.#connect((this.#lifetime = lifetime));
  }

  /** Reloads from the first page, without using `initialPage`. */
  reload(): void {
    this.#usesInitialPage = false;
    this.#feed.reload();
  }

  /** Drops the pages of a user who has been signed out. */
  reset(reason: unknown): void {
    if (!this.#isPaged) return;
    this.#sourceAtReset = this.#host.source;
    this.#usesInitialPage = false;
    this.#listener.signedOut();
    this.#feed.reset(reason);
  }

  async #connect(signal: AbortSignal): Promise<void> {
    const host = this.#host;
    const reconfigure = (): void => host.requestUpdate('params', {});
    host.addEventListener(FILTERS_CHANGED, reconfigure, { signal });
    signal.addEventListener('abort', () => {
      this.#isReady = false;
      this.#feed.pause();
    });
    this.#followSession(signal);
    await Promise.all([filtersReady(host), policiesReady(host)]);
    if (signal.aborted) return;
    this.#isReady = true;
    reconfigure();
  }

  /**
   * Resets the list at each sign-out. A disconnected list does not listen, so that it can be
   * garbage collected, and checks for a missed sign-out when it reconnects.
   */
  #followSession(signal: AbortSignal): void {
    if (this.#session?.aborted) this.reset(this.#session.reason);
    this.#session = traffic.session;
    this.#session.addEventListener('abort', () => this.#followSession(signal), { signal });
  }

  #readQuery(): void {
    const host = this.#host;
    const params = { ...toRecord(host.params), ...(this.#isReady && readFilters(host)) };
    const options = Object.fromEntries(
      Object.keys(querySettings).map((name) => [name, host[name as keyof typeof querySettings]]),
    );
    const source: PageSource<T> | undefined = host.source && ((request) => host.source!(request));
    // Saved scroll positions are stored under this text, so changing its format would lose them.
    const text = JSON.stringify([options, !source, String(toSearchParams(params))]);
    if (this.#isReady) this.#usesInitialPage &&= text === (this.#firstText ??= text);
    this.#usesInitialPage &&= this.#feed.awaitsFirstPage;

    const { sparse, anchor } = supportedOptions(host).options;
    const prepends = anchor === 'end';
    this.#setQuery(text, {
      ...options,
      pageSize: host.pageSize,
      itemKey: host.itemKey,
      source,
      params,
      sparse,
      prepends,
      reverses: prepends && host.pageOrder === 'newest-first',
      initialPage: this.#usesInitialPage ? host.initialPage : undefined,
    });
  }

  #setQuery(text: string, query: Query<T> | undefined): void {
    const last = this.#query;
    const isFirst = this.#text === undefined;
    const isNew = text !== this.#text;
    const pagesDifferently = query?.sparse !== last?.sparse || query?.prepends !== last?.prepends;
    // A framework may set `initialPage` only during hydration, after the request has started.
    const gainsFirstPage = query?.initialPage && !last?.initialPage;
    if (!isNew && !pagesDifferently && !gainsFirstPage) return;
    this.#text = text;
    this.#query = query;
    this.#feed.setQuery(query);
    if (isNew) this.#listener.queryChanged(text, isFirst);
  }
}
