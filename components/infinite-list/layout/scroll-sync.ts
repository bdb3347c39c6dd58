import type { Geometry, ScrollTarget } from '../geometry/geometry.js';
import type { Viewport } from '../scrolling/viewport.js';

/** Keeps a geometry's position and the real scroll position of its track in agreement. */
export class ScrollSync {
  readonly #viewport: Viewport;
  readonly #track: HTMLElement;
  readonly #geometry: Geometry;
  #isTracking = false;
  #mustScroll = false;
  #scale = 1;

  constructor(viewport: Viewport, track: HTMLElement, geometry: Geometry) {
    this.#viewport = viewport;
    this.#track = track;
    this.#geometry = geometry;
  }

  /** False while the list has no box, or a new one whose scroll position says nothing. */
  get isTracking(): boolean {
    return this.#isTracking;
  }

  /** Whether the scroll position is to be written at once, whatever the reader is doing. */
  get mustScroll(): boolean {
    return this.#mustScroll;
  }

  get canScroll(): boolean {
    return this.#mustScroll || this.#viewport.gesture.allowsScrolling(this.#geometry.isNearEdge);
  }

  /** Screen pixels to a pixel of the list. */
  get scale(): number {
    return this.#scale;
  }

  /** Has the next `read` keep the reader's place, whatever the scroller says. */
  stopTracking(): void {
    this.#isTracking = false;
  }

  /** Tells the geometry where the scroller is, and returns the step that it took. */
  read(): number {
    const geometry = this.#geometry;
    const { scroller, gesture } = this.#viewport;
    const view = scroller.read(this.#track);
    const wasTracking = this.#isTracking;
    this.#isTracking = !!view;
    if (!view) return 0;
    // Under a transform, the position that is read differs a little from frame to frame.
    const isNoise = Math.abs(view.position - geometry.position) < 1 && view.scale !== this.#scale;
    this.#scale = view.scale;
    if (!wasTracking) this.#mustScroll ||= geometry.isInside;
    if (isNoise || (!wasTracking && this.#mustScroll)) geometry.rebase(view.position);
    else if (!wasTracking) geometry.resetToPosition(view.position, view.size);
    const hasMoved = view.position !== geometry.position;
    const step = geometry.handleScroll(view.position, view.size, gesture.isDirect);
    if (hasMoved) gesture.moved(step);
    return step;
  }

  /** Keeps the rows where they were on screen, although the track has just been moved. */
  rebase(): void {
    const geometry = this.#geometry;
    const view = this.#isTracking && this.#viewport.scroller.read(this.#track);
    if (!view || view.position === geometry.position) return;
    if (!geometry.hasTarget) geometry.setTarget(geometry.place);
    geometry.rebase(view.position);
  }

  /** Goes to a goal in the next update. */
  aim(target: ScrollTarget): void {
    this.#geometry.setTarget(target);
    this.#mustScroll = true;
    if (this.#isTracking) this.#viewport.gesture.resetSpeed();
  }

  /** Notes that an update has written what there was to write. */
  finish(): void {
    this.#mustScroll = false;
  }

  /** Brings the scroller to the geometry's position; or, unless it `scrolls`, the other way round. */
  sync(scrolls: boolean): void {
    const geometry = this.#geometry;
    const { scroller } = this.#viewport;
    let view = scroller.read(this.#track);
    const distance = view ? geometry.position - view.position : 0;
    if (scrolls && Math.abs(distance) >= 0.5) {
      scroller.scrollBy(distance);
      view = scroller.read(this.#track);
    }
    // The size is read again because a scroller with a `max-height` grows with the track.
    if (view) geometry[scrolls ? 'confirmPosition' : 'resetToPosition'](view.position, view.size);
  }
}
