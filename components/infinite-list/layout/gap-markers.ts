import { createElement } from '../../dom/create-element.js';
import type { Range } from '../types.js';
import type { Track } from './track.js';

/**
 * Two empty boxes over the parts of the track that have no rows. They do two jobs:
 *
 * - What comes before a list can move it across its scroller, with no event to say so. A marker that
 *   comes into view shows that rows are missing.
 * - A scroller that snaps can rest only at a snap area, so it could never leave the rendered rows.
 *   A marker is a snap area, and a scroller may rest anywhere in one that is larger than itself.
 */
export class GapMarkers {
  readonly #parent: Element;
  readonly #track: Track;
  readonly #observer: IntersectionObserver;
  #markers: HTMLElement[] = [];
  #drawn = '';

  constructor(parent: Element, track: Track, gapSeen: () => void) {
    this.#parent = parent;
    this.#track = track;
    this.#observer = new IntersectionObserver(gapSeen);
  }

  /** `snapAlign` is that of the rows, if the scroller snaps. */
  draw(range: Range, snapAlign = ''): void {
    const drawn = [...this.#track.spanOf(range), this.#track.trackLength, snapAlign].join();
    if (drawn === this.#drawn) return;
    // A scroller follows the area that it has snapped to, so that one must go, and not move.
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
