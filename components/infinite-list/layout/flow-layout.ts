import { countWhile } from '../../../core/queue/count-while.js';
import { createElement } from '../../dom/create-element.js';
import type { Collection } from '../data/collection.js';
import { findAnchor } from '../geometry/find-anchor.js';
import type { ScrollTarget } from '../geometry/geometry.js';
import type { Gesture } from '../scrolling/gesture.js';
import { Viewport } from '../scrolling/viewport.js';
import type { Range } from '../types.js';
import type { Change, Layout, LayoutContext } from './layout.js';

/**
 * The layout for `flow`. Every row stays in the DOM and the page's CSS lays them out, as if the
 * list had no shadow root. This class only reads their positions.
 */
export class FlowLayout<T> implements Layout<T> {
  readonly #context: LayoutContext<T>;
  readonly #viewport: Viewport;
  readonly #changes = new Set<Change>();
  /** Content above the list can shrink and bring the last row into view without a scroll event. */
  readonly #lastRow: IntersectionObserver;
  /**
   * The only box that the list adds. It takes the focus, and is used to find the scroll container.
   */
  readonly #start = createElement('div', { id: 'flow-start', tabindex: '-1' });
  #isShown = false;
  #scrolled = 0;
  #target?: ScrollTarget;

  constructor(context: LayoutContext<T>) {
    const { host, options, update, updateSoon } = context;
    this.#context = context;
    this.#lastRow = new IntersectionObserver(update);
    this.#viewport = new Viewport(host, options.horizontal, {
      ...context,
      needsSyncNow: () => false,
      resized: () => {
        // A list that was too short to scroll may have grown.
        this.invalidate('styles');
        updateSoon();
      },
    });
  }

  get isShown(): boolean {
    return this.#isShown;
  }

  get isSettled(): boolean {
    return this.#context.rows.isComplete;
  }

  get gesture(): Gesture {
    return this.#viewport.gesture;
  }

  get viewport(): number {
    return this.#viewport.scroller.size;
  }

  get place(): ScrollTarget | undefined {
    if (!this.#isShown || this.spanOf(0)[0] >= 0) return undefined;
    const [index] = this.range();
    return { index, align: 0, inset: -this.spanOf(index)[0] };
  }

  get remaining(): number {
    return this.#endOf(this.#count - 1);
  }

  connect(signal: AbortSignal): void {
    this.#context.boxes.frame.prepend(this.#start);
    this.invalidate('styles');
    signal.addEventListener('abort', () => {
      this.#isShown = false;
      this.#start.remove();
      this.#context.setState('scrolling-flow', false);
      this.#viewport.release();
      this.#lastRow.disconnect();
    });
  }

  setColumns(): void {}

  invalidate(change: Change): void {
    this.#changes.add(change === 'place' ? 'styles' : change);
  }

  update(items: Collection<T>): void {
    const { host, boxes, rows } = this.#context;
    const changes = new Set(this.#changes);
    this.#changes.clear();
    if (this.#isShown) this.#readScroll();
    if (changes.has('items') || changes.has('query') || items.length !== this.#count) {
      if (this.#isShown) this.#target ??= this.#placeAfterChange(items, changes.has('query'));
      rows.show(items, [0, items.length], true);
    } else if (changes.has('rows')) rows.fill();
    if (changes.has('styles')) this.#findScroller();
    this.#isShown = host.getClientRects().length > 0;
    if (!this.#isShown) return;

    if (changes.size) {
      const last = rows.cells.inGrid.at(-1)?.row;
      this.#lastRow.disconnect();
      if (last) this.#lastRow.observe(last);
      if (rows.cells.headings.length) boxes.stickHeadingsAt(this.#viewport.insets()[0]);
    }
    if (this.#target && this.#count && this.isSettled) this.#goTo(this.#target);
    this.#scrolled = this.#viewport.scroller.scrolled;
  }

  range(margin = 0): Range {
    const count = this.#count;
    if (!this.#isShown) return [0, count];
    const start = countWhile(count - 1, (index) => this.#endOf(index) <= -margin);
    const end = countWhile(count, (index) => this.spanOf(index)[0] < this.viewport + margin);
    return [start, Math.max(start, end)];
  }

  /** A row that is hidden by CSS gets the position of the next visible row. */
  spanOf(index: number): [number, number] {
    const cells = this.#context.rows.cells.inGrid;
    for (let at = Math.max(0, index); at < cells.length; at++) {
      const row = cells[at]!.row as HTMLElement | undefined;
      const view = row && this.#viewport.scroller.read(row);
      if (view) return [-view.position, at === index ? view.length : 0];
    }
    const { position = 0, length = 0 } = this.#viewport.scroller.read(this.#context.host) ?? {};
    return [length - position, 0];
  }

  insets(index: number): [number, number] {
    const [start, end] = this.#viewport.insets();
    return [
      start + (this.#context.rows.cells.headingOf(index)?.slotElement.offsetHeight ?? 0),
      end,
    ];
  }

  edge(end: boolean): ScrollTarget {
    const index = end ? this.#count - 1 : 0;
    const [before, after] = this.insets(index);
    // Overshoot on purpose: the browser stops at the scroll container's edge.
    const beyond = this.#viewport.isListScroller ? this.#context.host.scrollHeight : 0;
    return { index, align: Number(end), inset: end ? after + beyond : -before - beyond };
  }

  aim(target: ScrollTarget): void {
    this.#target = target;
  }

  /** In a flow, the status always comes after the rows and never covers them. */
  areaOf(): undefined {}

  rebase(): void {}

  focus(): void {
    this.#start.focus({ preventScroll: true });
  }

  get #count(): number {
    return this.#context.rows.cells.inGrid.length;
  }

  #endOf(index: number): number {
    const [start, size] = this.spanOf(index);
    return start + size;
  }

  /** Keys scroll the focused element's container, so a scrolling list must contain `#start`. */
  #findScroller(): void {
    this.#viewport.find(this.#start);
    this.#context.setState('scrolling-flow', this.#viewport.isListScroller);
  }

  #readScroll(): void {
    const distance = this.#viewport.scroller.scrolled - this.#scrolled;
    if (distance) this.gesture.moved(distance);
  }

  /**
   * Does scroll anchoring by hand. Safari has none, and other browsers lose it if the row moves.
   */
  #placeAfterChange(items: Collection<T>, isNewQuery: boolean): ScrollTarget | undefined {
    const moves = this.#context.rows.follow(items);
    if (this.remaining < 0 || !this.#count) return undefined;
    if (isNewQuery) return this.spanOf(0)[0] < this.insets(0)[0] ? this.edge(false) : undefined;
    const { place } = this;
    const [from, to] = (place && findAnchor(moves, place.index, false)) ?? [0, 0];
    return from === to ? undefined : { index: to, align: 0, inset: -this.spanOf(from)[0] };
  }

  #goTo({ index, align, inset }: ScrollTarget): void {
    const [start, size] = this.spanOf(Math.min(index, this.#count - 1));
    const distance = start + align * (size - this.viewport) + inset;
    if (Math.abs(distance) >= 0.5) this.#viewport.scroller.scrollBy(distance);
    this.#target = undefined;
  }
}
