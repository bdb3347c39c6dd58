import type { PagingState } from '../status/status-view.js';
import type { PageRequest } from './fetching/fetch-page.js';
import { countBack } from './page-numbers.js';
import { DIRECTIONS, type Direction, type Page } from './page.js';
import { SeenPages } from './seen-pages.js';

/** A page that is shown. It keeps nothing of the document that it came in. */
export type ShownPage = Pick<Page, 'url' | 'title' | 'items'>;

/** One end of the pages that are shown. */
export interface Edge {
  /** The page beyond it, if there is one. */
  url?: string;
  /** Set while that page is on its way. */
  request?: { controller: AbortController; done: Promise<void> };
  error?: unknown;
}

export interface SeriesListener {
  fetch(request: PageRequest): Promise<Page>;
  changed(): void;
  /** A page has come. Without a direction, it takes the place of all the others. */
  loaded(page: Page, direction?: Direction): void;
  failed(error: unknown): void;
}

/** A run of consecutive pages, which grows at either end or starts again from another address. */
export class Series {
  readonly #listener: SeriesListener;
  #pages: ShownPage[] = [];
  #edges: Record<Direction, Edge> = { next: {}, prev: {} };
  #seen = new SeenPages();
  /** The addresses of the pages before the first, in order, as far as an earlier visit knew them. */
  #trail: string[] = [];

  constructor(listener: SeriesListener) {
    this.#listener = listener;
  }

  /** Empty from `open` until the first page has come. */
  get pages(): readonly ShownPage[] {
    return this.#pages;
  }

  get edges(): Readonly<Record<Direction, Readonly<Edge>>> {
    return this.#edges;
  }

  /** Whether the first page of another address is on its way. */
  get isStale(): boolean {
    return !this.#pages.length && !!this.#edges.next.request;
  }

  stateAt(direction: Direction): PagingState {
    const { url, request, error } = this.#edges[direction];
    if (request) return 'loading';
    if (url) return error ? 'error' : 'more';
    if (direction === 'prev' || !this.#pages.length) return 'idle';
    return this.#pages.some(({ items }) => items.length) ? 'end' : 'empty';
  }

  /** The addresses of the pages before one, in order. */
  trailTo(page: ShownPage): string[] {
    const before = this.#pages.slice(0, this.#pages.indexOf(page));
    return [...this.#trail, ...before.map(({ url }) => url)];
  }

  /** Starts from a page that is already shown. */
  adopt(page: Page, trail: string[] = []): void {
    this.#restart(trail);
    this.#add(page);
    this.#listener.changed();
  }

  /** Starts from the page at an address. Resolves as `load` does. */
  open(url: string, trail: string[] = []): Promise<void> {
    this.#restart(trail);
    this.#edges.next.url = url;
    return this.load('next');
  }

  /** Loads the page beyond one end. Resolves when that has succeeded, failed or been given up. */
  async load(direction: Direction): Promise<void> {
    const edge = this.#edges[direction];
    if (edge.url && !edge.request) {
      const controller = new AbortController();
      const done = this.#request(direction, edge.url, controller.signal);
      Object.assign(edge, { request: { controller, done }, error: undefined });
      this.#listener.changed();
    }
    return edge.request?.done;
  }

  /** Gives up the pages that are on their way. */
  abort(): void {
    for (const edge of Object.values(this.#edges)) {
      edge.request?.controller.abort();
      edge.request = undefined;
    }
  }

  #restart(trail: string[]): void {
    this.abort();
    this.#pages = [];
    this.#edges = { next: {}, prev: {} };
    this.#seen = new SeenPages();
    this.#trail = [...trail];
  }

  async #request(direction: Direction, url: string, signal: AbortSignal): Promise<void> {
    const isFirst = !this.#pages.length;
    let page: Page;
    try {
      page = await this.#fetch({ url, signal, mayBeEmpty: isFirst });
      signal.throwIfAborted();
      this.#add(page, isFirst ? undefined : direction);
    } catch (error) {
      if (signal.aborted) return;
      this.#edges[direction] = { url, error };
      return this.#listener.failed(error);
    }
    this.#listener.loaded(page, isFirst ? undefined : direction);
  }

  async #fetch(request: PageRequest): Promise<Page> {
    this.#seen.checkUrl(request.url);
    return this.#listener.fetch(request);
  }

  #add(page: Page, direction?: Direction): void {
    page.items = this.#seen.take(page);
    const { url, title, items, neighbours } = page;
    this.#pages[direction === 'prev' ? 'unshift' : 'push']({ url, title, items });
    if (direction === 'prev') this.#trail.pop();
    const prev = neighbours.prev ?? this.#trail.at(-1) ?? countBack(page);
    for (const end of direction ? [direction] : DIRECTIONS)
      this.#edges[end] = { url: end === 'prev' ? prev : neighbours.next };
  }
}
