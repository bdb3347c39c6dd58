import { createElement } from '../../dom/create-element.js';
import type { Viewport } from '../scrolling/viewport.js';
import type { Range } from '../types.js';
import type { Track } from './track.js';

/**
 * Two empty boxes that cover the track before and after the rendered rows. They do two jobs:
 *
 * - Content above the list can resize and move the list without a scroll event. If a marker then
 *   comes into view, rows are missing and the layout updates.
 * - With `scroll-snap-type`, scrolling can stop only at a snap area, so it could never leave the
 *   rendered rows. Each marker is a snap area, and scrolling can stop anywhere in a large one.
 */
export class GapMarkers {
  readonly #parent: Element;
  readonly #track: Track;
  readonly #observer: IntersectionObserver;
  #markers: HTMLElement[] = [];
  #drawn = '';
  #snaps = false;
  #isNeeded = false;

  constructor(parent: Element, track: Track, gapSeen: () => void) {
    this.#parent = parent;
    this.#track = track;
    this.#observer = new IntersectionObserver(gapSeen);
  }

  /** A list that is its own scroll container needs markers only if it snaps. */
  configure({ scroller, isListScroller }: Viewport): void {
    this.#snaps = scroller.snaps;
    this.#isNeeded = this.#snaps || !isListScroller;
  }

  /** Draws the markers around the rendered `range`. They copy the `scroll-snap-align` of `row`. */
  draw(range: Range, row: Element | undefined): void {
    if (!this.#isNeeded) return this.remove();
    const snapAlign =
      this.#snaps && row ? getComputedStyle(row).scrollSnapAlign.replace(/^none$/, '') : '';
    const drawn = [...this.#track.spanOf(range), this.#track.trackLength, snapAlign].join();
    if (drawn === this.#drawn) return;
    // The browser scrolls to follow a snap area that moves, so replace the markers instead.
    if (snapAlign || !this.#markers.length) {
      this.remove();
      this.#markers = [createElement('i'), createElement('i')];
      for (const marker of this.#markers) {
        marker.style.scrollSnapAlign = snapAlign;
        this.#parent.prepend(marker);
        if (!snapAlign) this.#observer.observe(marker);
      }
    }
    this.#drawn = drawn;
    this.#track.markGaps(this.#markers, range);
  }

  remove(): void {
    this.#observer.disconnect();
    for (const marker of this.#markers.splice(0)) marker.remove();
    this.#drawn = '';
  }
}
