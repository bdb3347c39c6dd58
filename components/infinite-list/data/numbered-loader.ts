import { withInitialPage } from '../../../core/paging/initial-page.js';
import { isPastTheEnd } from '../../../core/paging/load-json.js';
import { PageUrl } from '../../../core/paging/page-url.js';
import { sourceLoader } from '../../../core/paging/source-loader.js';
import type { Page, PageLoader } from '../../../core/paging/types.js';
import { urlLoader } from '../../../core/paging/url-loader.js';
import type { Query } from './pages.js';

/** Loads any page of a query by its number, counted from 0. */
export class NumberedLoader<T> {
  readonly #query: Query<T>;
  #loader?: { limit: number; load: PageLoader<T> };
  #bypassesCache = false;

  constructor(query: Query<T>) {
    this.#query = query;
  }

  /** Makes every later request bypass the caches. */
  bypassCache(): void {
    this.#bypassesCache = true;
  }

  /** Returns what sparse paging needs but the query or its first page lacks, if anything. */
  missingRequirement(first: Page<T>): string | undefined {
    const { src, source } = this.#query;
    if (source && first.next) return 'a source that pages by page or offset, and gives no cursor';
    if (!source && !new PageUrl(String(src), null, 1).numbered) return '{page} or {offset} in src';
    return first.total === undefined ? 'the total in the first response' : undefined;
  }

  async load(number: number, limit: number, signal: AbortSignal): Promise<Page<T>> {
    if (!number) return this.#loadFirst(limit, signal);
    try {
      const page = await this.#request(number, limit, signal);
      if (page.items.length || page.total !== undefined) return page;
      return { ...page, total: await this.#currentTotal(limit, signal) };
    } catch (error) {
      const total = isPastTheEnd(error) ? await this.#currentTotal(limit, signal) : undefined;
      if (total === undefined || number * limit < total) throw error;
      return { items: [], total };
    }
  }

  /** If the first page is the only one, its length is the total. */
  async #loadFirst(limit: number, signal: AbortSignal): Promise<Page<T>> {
    const page = await this.#request(0, limit, signal);
    const { items, total, more } = page;
    const isOnlyPage = more === false || (!more && !items.length);
    return total === undefined && isOnlyPage ? { ...page, total: items.length } : page;
  }

  /**
   * Reads the total from the first page again, since many servers send none past their last page.
   */
  async #currentTotal(limit: number, signal: AbortSignal): Promise<number | undefined> {
    this.bypassCache();
    return (await this.#loadFirst(limit, signal)).total;
  }

  #request(number: number, limit: number, signal: AbortSignal): Promise<Page<T>> {
    const query = this.#query;
    const { src, source, firstPage = 1 } = query;
    const isReread = this.#bypassesCache;
    if (this.#loader?.limit !== limit) {
      const load = source ? sourceLoader(source, limit, query) : urlLoader(`${src}`, limit, query);
      this.#loader = { limit, load: this.#loader ? load : withInitialPage(load, query) };
    }
    const promisedBy = number ? ('total' as const) : undefined;
    const position = { page: firstPage + number, offset: number * limit, promisedBy, isReread };
    return this.#loader.load(position, { signal });
  }
}
