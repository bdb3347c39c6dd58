import type { Feed } from '../data/feed.js';
import type { Layout } from '../layout/layout.js';
import type { Rows } from '../rendering/rows.js';
import type { ListAlign } from '../types.js';
import { ScrollNavigator } from './scroll-navigator.js';
import { ScrollRestorer } from './scroll-restorer.js';

const USES_HOME_AND_END =
  ':read-write, input:not([type=checkbox], [type=radio]), select, video, audio';

type Host = HTMLElement & { anchor: string; manual: boolean };

/** Handles the scrolls that the list makes itself: for a script, a key, or a restored position. */
export class ScrollController<T> {
  readonly #host: Host;
  readonly #feed: Feed<T>;
  readonly #rows: Rows<T>;
  readonly #update: () => void;
  readonly #navigator: ScrollNavigator<T>;
  readonly #restorer: ScrollRestorer<T>;
  #layout?: Layout<T>;

  /** `update` is called when a key press has given the layout a new target. */
  constructor(host: Host, feed: Feed<T>, rows: Rows<T>, update: () => void) {
    this.#host = host;
    this.#feed = feed;
    this.#rows = rows;
    this.#update = update;
    this.#navigator = new ScrollNavigator(feed, () => host.manual);
    this.#restorer = new ScrollRestorer(host, feed);
    host.addEventListener('keydown', (event) => this.#onKey(event));
    host.addEventListener('beforeinput', (event) => this.#reveal(event));
  }

  /** How many items a destination is waiting for, if there is one. */
  get reach(): number | undefined {
    return this.#feed.isStale ? undefined : this.#navigator.reach(this.#layout!);
  }

  /** Saves the scroll position for the history entry, until `signal` aborts. */
  connect(signal: AbortSignal): void {
    // The place is normally saved once scrolling stops, but the user may leave before that.
    const recordPlace = (): void => this.recordPlace(true);
    addEventListener('pagehide', recordPlace, { signal });
    this.#host.addEventListener('click', recordPlace, { signal, capture: true });
    signal.addEventListener('abort', () => {
      this.cancel();
      this.#restorer.leave();
    });
  }

  /** Switches to a new layout, and scrolls it to the item at index `place`. */
  setLayout(layout: Layout<T>, place: number | undefined): void {
    this.#layout = layout;
    this.#navigator.restart();
    if (place !== undefined) layout.aim({ index: place, align: 0, inset: 0 });
  }

  /** Cancels the old query's pending scroll, and restores the new query's place if one is saved. */
  setQuery(text: string, isFirst: boolean): void {
    if (!isFirst) this.cancel();
    const savedDestination = this.#restorer.setQuery(text);
    if (savedDestination && !this.#navigator.isWaiting) void this.#navigator.go(savedDestination);
  }

  toIndex(index: number, align: ListAlign): Promise<boolean> {
    return this.#navigator.toIndex(index, align);
  }

  cancel(): void {
    this.#navigator.cancel();
  }

  /** Advances the pending scroll, if there is one. Returns whether the layout must update. */
  advance(): boolean {
    return this.#navigator.advance(this.#layout!);
  }

  /**
   * Records the current place. Saves it too if scrolling has stopped or the user may be `leaving`.
   */
  recordPlace(leaving = false): void {
    const layout = this.#layout;
    if (!layout?.isShown || this.#navigator.isWaiting || this.#feed.isStale) return;
    this.#restorer.record(layout.place);
    if (leaving || !layout.gesture.isMoving) this.#restorer.save(leaving);
  }

  #onKey(event: KeyboardEvent): void {
    const { key, defaultPrevented, altKey, shiftKey } = event;
    if (key === 'Tab') return this.#reveal(event);
    if ((key !== 'Home' && key !== 'End') || defaultPrevented || altKey || shiftKey) return;
    const target = event.composedPath()[0] as Element;
    if (target.matches(USES_HOME_AND_END) || !this.#layout?.isShown) return;
    // The browser's own animation would render every row on the way, and aim at an estimated end.
    event.preventDefault();
    this.#layout.aim(this.#layout.edge(key === 'End'));
    this.#update();
  }

  /** Scrolls an offscreen focused row back into view when the user types or tabs in it. */
  #reveal({ target }: Event): void {
    const { offscreen } = this.#rows.cells;
    if (!offscreen?.row?.contains(target as Node)) return;
    void this.toIndex(offscreen.entry.index, 'nearest');
    this.#update();
  }
}
