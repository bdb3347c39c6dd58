import { coveredBy, elementsBefore, parentOf } from './sticky-bars.js';

/** Longer than any viewport. A box that grows to fit this many pixels is not a scroll container. */
const PROBE_LENGTH = 20_000;

/** Where the viewport is relative to a box, in the box's own CSS pixels. */
export interface View {
  /** From the start of the box to the start of the viewport. Negative while the start is in view. */
  position: number;
  /** The length of the viewport. */
  size: number;
  /** The length of the box. */
  length: number;
  /** Screen pixels per CSS pixel of the box, which a transform or `zoom` changes. */
  scale: number;
}

/** A list's scroll container. It hides the differences between axes and text directions. */
export class Scroller {
  /** `undefined` for the window. */
  readonly element?: HTMLElement;
  readonly #horizontal: boolean;
  readonly #reversed: boolean;

  /** Finds the scroll container around `probe`, a box of the list that is briefly stretched. */
  constructor(probe: HTMLElement, horizontal: boolean) {
    this.#horizontal = horizontal;
    this.#reversed = horizontal && getComputedStyle(probe).direction === 'rtl';
    this.element = this.#find(probe);
  }

  /** Where its scroll events arrive. */
  get target(): EventTarget {
    return this.element ?? window;
  }

  get size(): number {
    return this.#clientSize(this.#box);
  }

  /** Pixels from the start of its content. */
  get scrolled(): number {
    return this.#horizontal ? Math.abs(this.#box.scrollLeft) : this.#box.scrollTop;
  }

  /** Whether it has `scroll-snap-type`. */
  get snaps(): boolean {
    return getComputedStyle(this.#box).scrollSnapType !== 'none';
  }

  /** `undefined` while the box is not displayed. */
  read(box: HTMLElement): View | undefined {
    const rect = box.getClientRects()[0];
    if (!rect) return undefined;
    const { element, size } = this;
    const horizontal = this.#horizontal;
    const length = horizontal ? box.offsetWidth : box.offsetHeight;
    const scale = scaleOf(box, rect, length ? horizontal : !horizontal);
    // A dialog that opens from `scale: 0` has a layout, and no size on screen.
    if (!scale) return { position: this.scrolled - this.#layoutStart(box), size, length, scale };
    let start = this.#reversed ? size * (element ? scale : 1) : 0;
    if (element) {
      const { x, y } = element.getBoundingClientRect();
      start += horizontal ? x + element.clientLeft * scale : y + element.clientTop * scale;
    }
    const distance = this.#reversed ? rect.right - start : start - rect[horizontal ? 'x' : 'y'];
    const shown = Math.min(element ? size : size / scale, PROBE_LENGTH);
    return { position: distance / scale, size: shown, length, scale };
  }

  scrollBy(distance: number): void {
    const side = this.#horizontal ? 'left' : 'top';
    // Just after a host's rows change, WebKit ignores a scroll to exactly 0, but not one past it.
    if (distance < 0 && Math.abs(this.scrolled + distance) < 1) distance--;
    (this.element ?? window).scrollBy({
      [side]: this.#reversed ? -distance : distance,
      behavior: 'instant',
    });
  }

  /** Pixels of other content before and after a box. */
  surroundings(box: HTMLElement): [before: number, after: number] {
    const { position = 0, length = 0 } = this.read(box) ?? {};
    const before = this.scrolled - position;
    return [before, this.#scrollSize(this.#box) - before - length];
  }

  /**
   * How many pixels at each end of the viewport rows must avoid: `scroll-padding`, and any sticky
   * or fixed bar among the list's `headers` or the elements before the list.
   */
  insets(list: Element, headers: readonly Element[]): [start: number, end: number] {
    const style = getComputedStyle(this.#box);
    const axis = this.#horizontal ? 'Inline' : 'Block';
    const pixels = (length: string): number =>
      (parseFloat(length) || 0) * (length.endsWith('%') ? this.size / 100 : 1);
    const bars = [...headers, ...elementsBefore(list, this.element)];
    const covered = coveredBy(bars, list, this.size, this.#horizontal);
    const start = Math.max(covered, pixels(style[`scrollPadding${axis}Start`]));
    return [start, pixels(style[`scrollPadding${axis}End`])];
  }

  get #box(): Element {
    return this.element ?? document.scrollingElement ?? document.documentElement;
  }

  /** Where a box starts in the scroller's content, whatever transforms there are. */
  #layoutStart(box: HTMLElement): number {
    const startOf = (one?: HTMLElement | null): number =>
      one
        ? (this.#horizontal ? one.offsetLeft + one.clientLeft : one.offsetTop + one.clientTop) +
          startOf(one.offsetParent as HTMLElement | null)
        : 0;
    return Math.abs(startOf(box) - startOf(this.element));
  }

  #clientSize(box: Element): number {
    return this.#horizontal ? box.clientWidth : box.clientHeight;
  }

  #scrollSize(box: Element): number {
    return this.#horizontal ? box.scrollWidth : box.scrollHeight;
  }

  /**
   * A box with `overflow: auto` but no size limit grows instead of scrolling. So this stretches the
   * probe and looks for the first ancestor that overflows.
   */
  #find(probe: HTMLElement): HTMLElement | undefined {
    const { body, documentElement } = document;
    const overflow = (box: Element): string =>
      getComputedStyle(box)[this.#horizontal ? 'overflowX' : 'overflowY'];
    const { style } = probe;
    const least = this.#horizontal ? 'minWidth' : 'minHeight';
    style.position = 'static';
    style[least] = `${PROBE_LENGTH}px`;
    let box = parentOf(probe);
    for (; box && box !== documentElement; box = parentOf(box)) {
      // The body's overflow goes to the window unless the root has its own.
      if (box === body && overflow(documentElement) === 'visible') continue;
      if (!/auto|scroll|hidden/.test(overflow(box))) continue;
      if (this.#clientSize(box) < PROBE_LENGTH && this.#scrollSize(box) >= PROBE_LENGTH) break;
    }
    style[least] = style.position = '';
    return box === documentElement ? undefined : (box as HTMLElement | undefined);
  }
}

/** How much a box is enlarged on screen, by its width or its height. */
function scaleOf(box: HTMLElement, rect: DOMRect, byWidth: boolean): number {
  const [shown, laidOut] = byWidth
    ? [rect.width, box.offsetWidth]
    : [rect.height, box.offsetHeight];
  // The size in layout is rounded to whole pixels.
  return !laidOut || Math.abs(shown - laidOut) <= 1 ? 1 : shown / laidOut;
}
