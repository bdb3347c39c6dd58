/**
 * How far ahead of the reader the end counts as near, by the size of the viewport. Only
 * `scrollMargin` reaches into nested scrollers. A browser that has both adds them up.
 */
const AHEAD = { rootMargin: '75%', scrollMargin: '75%' };

/** Tells when the reader is near the last item. */
export class EndWatcher {
  readonly #ahead: IntersectionObserver;
  /** Only wakes the listener, for a reader who comes back up from the footer. */
  readonly #inView: IntersectionObserver;
  #isNear = false;

  constructor(changed: () => void) {
    // With the default root, the margins would not reach past the edge of an iframe.
    this.#ahead = new IntersectionObserver(
      (entries) => {
        this.#isNear = entries.at(-1)!.isIntersecting;
        changed();
      },
      { root: document, ...AHEAD },
    );
    this.#inView = new IntersectionObserver(changed);
  }

  /** False from `watch` until the browser has laid the page out. */
  get isNear(): boolean {
    return this.#isNear;
  }

  /** `end` stands after all the items, and stays even if the page's scripts remove `last`. */
  watch(last: Element, end: Element): void {
    this.stop();
    this.#ahead.observe(last);
    this.#inView.observe(last);
    this.#inView.observe(end);
  }

  stop(): void {
    this.#isNear = false;
    for (const observer of [this.#ahead, this.#inView]) {
      observer.takeRecords();
      observer.disconnect();
    }
  }
}
