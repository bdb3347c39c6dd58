import { Gesture, type GestureClient } from './gesture.js';
import { Scroller } from './scroller.js';

export interface ViewportClient extends GestureClient {
  /** The list, its scroll container or a watched box may have been resized. */
  resized: () => void;
  /** The host's children that are shown before the rows. */
  headers: () => readonly Element[];
}

/** Finds a list's scroll container and listens to it. Call `find` before anything else. */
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

  /** Whether the list element itself is the scroll container. */
  get isListScroller(): boolean {
    return this.#scroller.element === this.#host;
  }

  /** Whether the list or its scroll container has been resized since the last `find`. */
  get hasResized(): boolean {
    return this.#sizes !== this.#describeSizes();
  }

  /** Finds the container around `probe` and listens until `release`. Returns whether it changed. */
  find(probe: HTMLElement): boolean {
    const last = this.#listening && this.#scroller.target;
    this.#scroller = new Scroller(probe, this.#horizontal);
    this.#sizes = this.#describeSizes();
    if (this.#scroller.target !== last) this.#listen();
    return this.#scroller.target !== last;
  }

  /** How many pixels at each end are covered by sticky bars or reserved by `scroll-padding`. */
  insets(): [start: number, end: number] {
    return this.#scroller.insets(this.#host, this.#client.headers());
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
