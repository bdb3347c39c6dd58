import { Gesture } from './gesture.js';
import { Scroller } from './scroller.js';

export interface ViewportClient {
  /** The list has moved in its scroller, or the scroller has come to rest. */
  update: () => void;
  /** The list, its scroller or a watched box may have another size. */
  resized: () => void;
  /** The reader has touched, clicked, turned the wheel or pressed a key in the scroller. */
  userInteracted: () => void;
  /** Whether a write of the scroll position cannot wait for rest. */
  needsSyncNow: () => boolean;
}

/** Finds whichever box scrolls a list, and listens to it. Call `find` before anything else. */
export class Viewport {
  readonly #host: Element;
  readonly #horizontal: boolean;
  readonly #client: ViewportClient;
  #scroller!: Scroller;
  #gesture!: Gesture;
  #resizes!: ResizeObserver;
  #listening?: AbortController;
  #sizes = '';

  constructor(host: Element, horizontal: boolean, client: ViewportClient) {
    this.#host = host;
    this.#horizontal = horizontal;
    this.#client = client;
  }

  get scroller(): Scroller {
    return this.#scroller;
  }

  get gesture(): Gesture {
    return this.#gesture;
  }

  /** Whether the list is its own scroller. */
  get isListScroller(): boolean {
    return this.#scroller.element === this.#host;
  }

  /** Whether the list or its scroller has another size than at the last `find`. */
  get hasResized(): boolean {
    return this.#sizes !== this.#describeSizes();
  }

  /** Finds the scroller around `probe` and listens to it until `release`. True if it is a new one. */
  find(probe: HTMLElement): boolean {
    const last = this.#listening && this.#scroller.target;
    this.#scroller = new Scroller(probe, this.#horizontal);
    this.#sizes = this.#describeSizes();
    if (this.#scroller.target !== last) this.#listen();
    return this.#scroller.target !== last;
  }

  /** Reports the resizes of another box too, for as long as the scroller stays the same. */
  watch(box: Element): void {
    this.#resizes.observe(box);
  }

  release(): void {
    this.#listening?.abort();
    this.#listening = undefined;
  }

  #listen(): void {
    this.release();
    const { signal } = (this.#listening = new AbortController());
    const { resized } = this.#client;
    const { target, element } = this.#scroller;
    this.#gesture = new Gesture(target, signal, this.#client);
    const resizes = (this.#resizes = new ResizeObserver(resized));
    resizes.observe(this.#host);
    if (element) resizes.observe(element);
    else addEventListener('resize', resized, { signal });
    signal.addEventListener('abort', () => resizes.disconnect());
  }

  #describeSizes(): string {
    const boxes = [this.#host, this.#scroller.element ?? document.documentElement];
    return boxes.map(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]).join();
  }
}
