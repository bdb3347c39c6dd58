import { throttle } from '../../../core/timing/throttle.js';
import { DIRECTIONS } from '../page.js';
import type { Series, ShownPage } from '../series.js';
import { withoutFragment } from '../urls.js';
import { scrollUntilAt, topOf } from '../view/scroll.js';
import { pinUrls } from './pin-urls.js';
import { readPlace, writePlace, type Place } from './place.js';

/** Safari has refused more than 100 changes to the history in 30 seconds. */
const SAVE_INTERVAL_MS = 350;

/** What a reader does to scroll, after which they must not be put back. */
const INTERRUPTIONS = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** Keeps the address on the page in view, and brings a reader who returns back to their place. */
export class AddressSync {
  readonly #host: Element;
  readonly #series: Series;
  readonly #signal: AbortSignal;
  readonly #itemsInView = new Set<Element>();
  readonly #observer: IntersectionObserver;
  readonly #saveSoon: ReturnType<typeof throttle<void, [], void>>;
  /** The page whose address was written last. Others may add to the address until that changes. */
  #current?: ShownPage;
  #restoration?: AbortController;
  #isPaused = false;

  /** Works until `signal` aborts. */
  constructor(host: Element, series: Series, signal: AbortSignal) {
    this.#host = host;
    this.#series = series;
    this.#signal = signal;
    this.#current = series.pages[0];
    const saveSoon = (this.#saveSoon = throttle(() => this.#save(), SAVE_INTERVAL_MS, { signal }));
    this.#observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        this.#itemsInView[isIntersecting ? 'add' : 'delete'](target);
      saveSoon();
    });
    const options = { capture: true, signal };
    document.addEventListener('scroll', () => saveSoon(), options);
    // The click may be on a link that leaves the page.
    document.addEventListener('click', () => saveSoon.flush(), options);
    addEventListener(
      'pageshow',
      ({ persisted }) => persisted && !scrollY && this.restoreOnArrival(),
      options,
    );
    signal.addEventListener('abort', () => {
      this.#observer.disconnect();
      this.#restoration?.abort();
    });
    for (const page of series.pages) this.watch(page.items);
  }

  /** Call it with each page's items once they are shown. `replaces` says that the others have gone. */
  watch(items: Element[], replaces?: boolean): void {
    if (replaces) {
      this.#observer.disconnect();
      this.#itemsInView.clear();
      this.#save();
    }
    for (const item of items) this.#observer.observe(item);
  }

  /** Writes nothing until `resume`, since the history may be at an entry that is not these items'. */
  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    this.#isPaused = false;
  }

  /** Gives up a return to a place, because the reader has searched for something else. */
  cancel(): void {
    this.#restoration?.abort();
  }

  /** Returns to the saved place, unless the browser does that. Not for a page that is already scrolled. */
  restoreOnArrival(): void {
    const place = readPlace();
    if (place && history.scrollRestoration === 'manual') void this.restore(place);
  }

  /** Loads the pages that were in view at a place, and scrolls there. */
  async restore(place: Place): Promise<void> {
    const series = this.#series;
    this.cancel();
    const restoration = (this.#restoration = new AbortController());
    const { signal } = restoration;
    for (const type of INTERRUPTIONS)
      addEventListener(type, () => restoration.abort(), { signal, capture: true, passive: true });

    let page = series.pages.find(({ url }) => url === place.url);
    if (!page) {
      await series.open(place.url, place.trail);
      page = series.pages[0];
    }
    const item = page?.items[place.index];
    if (page && item && !signal.aborted) {
      this.#setCurrent(page);
      scrollUntilAt(item, place.top);
      const before = series.pages.indexOf(page);
      const shown = { prev: before, next: series.pages.length - 1 - before };
      await Promise.all(
        DIRECTIONS.map(async (direction) => {
          for (let count = shown[direction]; count < place[direction] && !signal.aborted; count++)
            await series.load(direction);
        }),
      );
      if (!signal.aborted) scrollUntilAt(item, place.top);
    }
    restoration.abort();
    this.#saveSoon();
  }

  #setCurrent(page: ShownPage): void {
    if (page !== this.#current && page.title) document.title = page.title;
    this.#current = page;
  }

  #save(): void {
    const { pages, edges } = this.#series;
    const isRestoring = this.#restoration?.signal.aborted === false;
    if (this.#isPaused || isRestoring || this.#signal.aborted || !pages.length) return;

    // The page in view is the one with the largest share of its items in view, so that a short last
    // page gets its turn. With no item in view, as in the footer, it stays the same.
    const isInView = (item: Element): boolean => this.#itemsInView.has(item);
    const shares = pages.map(({ items }) => items.filter(isInView).length / items.length || 0);
    const largest = Math.max(...shares);
    const at = largest ? shares.indexOf(largest) : Math.max(0, pages.indexOf(this.#current!));
    const page = pages[at]!;
    const index = Math.max(0, page.items.findIndex(isInView));
    const place = {
      url: page.url,
      trail: this.#series.trailTo(page),
      index,
      top: topOf(page.items[index] ?? this.#host),
      prev: shares.slice(0, at).filter(Boolean).length,
      next: shares.slice(at + 1).filter(Boolean).length,
    };

    let { href } = location;
    if (page !== this.#current) {
      if (page.url !== withoutFragment(href)) pinUrls(this.#host, (href = page.url));
      this.#setCurrent(page);
    }
    writePlace(href, place);
    // The browser would return to the same offset in a document that has only this one page.
    if (at > 0 || place.next || edges.prev.url) history.scrollRestoration = 'manual';
  }
}
