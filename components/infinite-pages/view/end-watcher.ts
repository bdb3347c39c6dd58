import { throttle } from '../../../core/timing/throttle.js';
import type { Items } from './items.js';

/**
 * How far ahead of the reader the end counts as near, by the size of the viewport. Only
 * `scrollMargin` reaches into nested scrollers. A browser that has both adds them up.
 */
const AHEAD = { rootMargin: '75%', scrollMargin: '75%' };

const SCROLL_CHECK_MS = 200;

/** Tells when the reader is near the last item. */
export class EndWatcher {
  readonly #host: Element;
  readonly #items: Items;
  readonly #signal: AbortSignal;
  readonly #observer: IntersectionObserver;
  /** The last item that is displayed, or else the host. */
  #target!: Element;
  #isNear = false;

  /** Calls `changed` whenever the answer may be new, until `signal` aborts. */
  constructor(host: Element, items: Items, changed: () => void, signal: AbortSignal) {
    this.#host = host;
    this.#items = items;
    this.#signal = signal;
    const check = (): void => {
      // The page's scripts may have removed or hidden the last item, or revealed the host.
      const isInDoubt = this.#target === host || !isDisplayed(this.#target);
      const target = isInDoubt ? this.#findTarget() : this.#target;
      if (target !== this.#target) this.#watch(target);
      else changed();
    };
    this.#observer = new IntersectionObserver(
      (entries) => {
        this.#isNear = entries.at(-1)!.isIntersecting;
        check();
      },
      // With the default root, the margins would not reach past the edge of an iframe.
      { root: document, ...AHEAD },
    );
    const onScroll = throttle(check, SCROLL_CHECK_MS, { signal });
    for (const root of new Set([document, host.getRootNode()]))
      root.addEventListener('scroll', onScroll, { capture: true, signal });
    signal.addEventListener('abort', () => this.#watch(host));
    this.restart();
  }

  /** False from `restart` until the browser has laid the page out. */
  get isNear(): boolean {
    return this.#isNear;
  }

  /** Call it when the items have changed. */
  restart(): void {
    // Whether it is displayed is checked in the first callback, when that takes no extra layout.
    this.#watch(this.#items.all.at(-1) ?? this.#host);
  }

  #watch(target: Element): void {
    this.#target = target;
    this.#isNear = false;
    this.#observer.takeRecords();
    this.#observer.disconnect();
    if (!this.#signal.aborted) this.#observer.observe(target);
  }

  #findTarget(): Element {
    for (const item of this.#items.all.reverse()) {
      // An item with `display: contents` has no box, but its children do.
      const box = [item, ...item.children].find(isDisplayed);
      if (box) return box;
    }
    return this.#host;
  }
}

function isDisplayed(element: Element): boolean {
  return element.getClientRects().length > 0;
}
