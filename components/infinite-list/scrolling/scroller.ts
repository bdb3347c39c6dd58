import { coveredBy, elementsBefore, parentOf } from './sticky-bars.js';

/** Pixels that no viewport reaches. A box that grows to hold as many does not scroll its content. */
const PROBE_LENGTH = 20_000;

/** What a scroller shows of a box, in the box's own pixels. */
export interface View {
  /** From the start of the box to the start of the viewport. Negative while the start is in view. */
  position: number;
  size: number;
  /** The length of the box. */
  length: number;
  /** Screen pixels to a pixel of the box, under a transform or `zoom`. */
  scale: number;
}

/** The box that scrolls a list, read along one axis and from the start of the line. */
export class Scroller {
  /** `undefined` for the window. */
  readonly element?: HTMLElement;
  readonly #horizontal: boolean;
  readonly #reversed: boolean;

  /** Finds the scroller around `probe`, a box of the list that may be stretched for a moment. */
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
   * Pixels at the start and the end that rows must stay out of to be seen: `scroll-padding`, and
   * whatever sticks to the start among the list's `headers` and the elements before the list.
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

  /** `overflow` alone does not make a scroller, so the probe is made long to see which box resists. */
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
