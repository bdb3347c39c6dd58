import { abortable } from '../abortable.js';
import { invalid } from '../invalid.js';
import { LookAhead } from './look-ahead.js';
import { isNumbered, nextPosition } from './next-position.js';
import { RepeatFilter } from './repeat-filter.js';
import { sourceLoader } from './source-loader.js';
import type { LoadOptions, NextOptions, Page, PaginatorOptions, Position } from './types.js';
import { urlLoader } from './url-loader.js';

/** Pages requested beyond the one awaited: with it, a browser's six connections to a host. */
const MOST_PAGES_AHEAD = 5;
/** Pages in a row that may hold only repeats, as after many new rows, before it counts as a loop. */
const MOST_REPEATED_PAGES = 5;
/** Pages in a row that may be empty, as when OData or DynamoDB filters after paging. */
const MOST_EMPTY_PAGES = 100;

function checkWhole(name: string, value: number, least = 0): number {
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw invalid(name, `a whole number from ${least}`, value);
}

/** Walks through the pages of one query. */
export class Paginator<T = unknown> implements AsyncIterable<T> {
  readonly #pages: LookAhead<T>;
  readonly #repeats: RepeatFilter<T>;
  readonly #firstPage: number;
  /** Where each page seen so far begins, for `goTo` among cursors and links. */
  readonly #trail: Position[];
  /** The first page behind each cursor or link, by which a circle shows. */
  readonly #pageAt = new Map<unknown, number>();
  #position?: Position;
  /** The length of a full page, which the server may set otherwise than asked. */
  #stride: number;
  #page?: number;
  #count = 0;
  #total?: number;
  #pageCount?: number;
  #turn = Promise.resolve();

  constructor(options: PaginatorOptions<T>) {
    const { src, source, params, itemKey, pageSize = 20, firstPage = 1 } = { ...options };
    this.#stride = checkWhole('pageSize', pageSize, 1);
    this.#firstPage = checkWhole('firstPage', firstPage);
    if (!source && !(src instanceof URL || (typeof src === 'string' && src.trim()))) {
      throw invalid('src', 'a URL, unless there is a source', src);
    }
    this.#pages = new LookAhead(
      source ? sourceLoader(source, pageSize, params) : urlLoader(String(src), pageSize, options),
    );
    this.#repeats = new RepeatFilter(itemKey || 'id');
    this.#trail = [(this.#position = { page: firstPage, offset: 0 })];
  }

  /** Whether the last page has been delivered. */
  get done(): boolean {
    return !this.#position;
  }

  /** The number of the page delivered last. */
  get page(): number | undefined {
    return this.#page;
  }

  /** How many items there are up to the end of the page delivered last. */
  get count(): number {
    return this.#count;
  }

  /** How many items there are in all, once the server has said or the end has been reached. */
  get total(): number | undefined {
    return this.#total;
  }

  /** How many pages there are, once that is known. */
  get pageCount(): number | undefined {
    return this.#pageCount ?? (this.#total && Math.ceil(this.#total / this.#stride));
  }

  /**
   * The items of the next page that no page before had: none only at the end. After a failure or
   * an abort, the next call asks for the same page.
   */
  next(options: NextOptions = {}): Promise<T[]> {
    return this.#inTurn(options, async () => {
      let empty = 0;
      let repeated = 0;
      while (this.#position) {
        const position = this.#position;
        const page = await this.#load(position, options);
        const fresh = this.#repeats.take(page.items, page.total !== undefined);
        const after = this.#learn(position, page, fresh.length > 0);
        if (!fresh.length) {
          const looping = page.items.length
            ? ++repeated > MOST_REPEATED_PAGES
            : ++empty > MOST_EMPTY_PAGES;
          // A server that ignores the page number runs through its total on the first page's items.
          const cutOff =
            this.#count === page.items.length && this.#count < (page.total ?? 0) && repeated;
          if (after ? looping : cutOff) {
            throw new Error(
              `Page ${position.page} brings nothing new, yet the server says there is more; check the placeholders in src, next-path and item-key`,
            );
          }
        }
        this.#moveTo(after, this.#count + fresh.length);
        if (!fresh.length) continue;
        this.#page = position.page;
        return fresh;
      }
      return [];
    });
  }

  /**
   * All the items of one page, or none past the end; `next` goes on from there. Pages behind
   * cursors or links are reached by loading those between.
   */
  goTo(number: number, options: LoadOptions = {}): Promise<T[]> {
    const index = checkWhole('page', number, this.#firstPage) - this.#firstPage;
    return this.#inTurn(options, async () => {
      for (;;) {
        if (index >= this.#trail.length && index >= (this.pageCount ?? Infinity)) return [];
        // The first page comes first in any case: it tells how long pages are and how they are found.
        let position = this.#trail[index] ?? this.#trail.at(-1)!;
        if (position.page !== number && position.offset && isNumbered(position)) {
          position = { ...position, page: number, offset: index * this.#stride };
          if (!this.pageCount) position.promisedBy = undefined;
        }
        const page = await this.#load(position, options);
        const after = this.#learn(position, page, true);
        if (position.page === number) {
          if (index && !after && !page.items.length) return [];
          this.#repeats.clear();
          this.#repeats.take(page.items, true);
          this.#moveTo(after, position.offset + page.items.length);
          this.#page = number;
          return [...page.items];
        }
        if (!after) return [];
      }
    });
  }

  /** Each item from here to the end. A page is requested only when the one before is used up. */
  async *items(options?: NextOptions): AsyncGenerator<T, void> {
    while (!this.done) yield* await this.next(options);
  }

  [Symbol.asyncIterator](): AsyncGenerator<T, void> {
    return this.items();
  }

  /** Runs calls one at a time, since each moves the position from which the next starts. */
  #inTurn(options: LoadOptions, work: () => Promise<T[]>): Promise<T[]> {
    const result = abortable(this.#turn, options.signal).then(work);
    this.#turn = Promise.allSettled([this.#turn, result]).then(() => {});
    return result;
  }

  async #load(position: Position, options: NextOptions): Promise<Page<T>> {
    const { reach = 0 } = options;
    options.signal?.throwIfAborted();
    if (position.obstacle) throw new Error(position.obstacle);
    const wanted = Math.ceil((Math.min(reach, this.#total ?? reach) - this.#count) / this.#stride);
    const following =
      position.offset && isNumbered(position) ? Math.min(wanted - 1, MOST_PAGES_AHEAD) : 0;
    return abortable(this.#pages.load(position, options, following, this.#stride), options.signal);
  }

  /** Takes in what a page says of the whole, and returns where the page after it is. */
  #learn(position: Position, page: Page<T>, broughtNews: boolean): Position | undefined {
    const after = nextPosition(position, page, this.#firstPage, broughtNews);
    const address = after?.url ?? after?.cursor;
    if (after && address !== undefined) {
      if ((this.#pageAt.get(address) ?? Infinity) >= after.page)
        this.#pageAt.set(address, after.page);
      else after.obstacle = `Page ${position.page} leads back to an earlier page; check next-path`;
    }
    const index = position.page - this.#firstPage;
    const { length } = page.items;
    if (!index && length && (after || length > this.#stride)) this.#stride = length;
    if (after && index < this.#trail.length) this.#trail[index + 1] = after;
    this.#total = page.total ?? this.#total;
    this.#pageCount = page.pageCount ?? (!after && length && broughtNews ? index + 1 : undefined);
    return after;
  }

  #moveTo(position: Position | undefined, count: number): void {
    this.#position = position;
    this.#count = count;
    if (position) return;
    this.#pages.clear();
    this.#total = count;
  }
}
