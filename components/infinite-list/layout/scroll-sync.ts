import type { Geometry, ScrollTarget } from '../geometry/geometry.js';
import type { Viewport } from '../scrolling/viewport.js';

/** Keeps a geometry's `position` and the browser's scroll position in sync. */
export class ScrollSync {
  readonly #viewport: Viewport;
  readonly #track: HTMLElement;
  readonly #geometry: Geometry;
  #isTracking = false;
  #mustScroll = false;
  #scale = 1;
  /** The scroll container's own position when it was last read or set. */
  #scrolled = 0;

  constructor(viewport: Viewport, track: HTMLElement, geometry: Geometry) {
    this.#viewport = viewport;
    this.#track = track;
    this.#geometry = geometry;
  }

  /**
   * Whether the scroll position can be trusted. It cannot while the list is hidden, or just moved.
   */
  get isTracking(): boolean {
    return this.#isTracking;
  }

  /** Whether the scroll position must be set now, even if the user is scrolling. */
  get mustScroll(): boolean {
    return this.#mustScroll;
  }

  /** Whether the scroll position can be set now. */
  get canScroll(): boolean {
    return this.#mustScroll || this.#viewport.gesture.allowsScrolling(this.#geometry.isNearEdge);
  }

  /** Screen pixels per CSS pixel of the list, which a transform or `zoom` changes. */
  get scale(): number {
    return this.#scale;
  }

  /** Makes the next `read` keep the same rows in view, whatever the scroll position is. */
  stopTracking(): void {
    this.#isTracking = false;
  }

  /**
   * Reads the scroll position into the geometry. Returns the distance scrolled, or 0 for a jump.
   */
  read(): number {
    const geometry = this.#geometry;
    const { scroller, gesture } = this.#viewport;
    const view = scroller.read(this.#track);
    const wasTracking = this.#isTracking;
    this.#isTracking = !!view;
    if (!view) return 0;
    this.#scrolled = scroller.scrolled;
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

  /** Keeps the rows still on screen after the track has been moved by other content. */
  rebase(): void {
    const geometry = this.#geometry;
    const view = this.#isTracking && this.#viewport.scroller.read(this.#track);
    if (!view || view.position === geometry.position) return;
    if (!geometry.hasTarget) geometry.setTarget(geometry.place);
    geometry.rebase(view.position);
  }

  /**
   * Call this after a resize, which may have moved the track without a scroll, as when a heading
   * above the list wraps anew. The browser's own scroll anchoring often sits such a frame out.
   */
  anchorAfterResize(): void {
    const hasScrolled = this.#viewport.scroller.scrolled !== this.#scrolled;
    if (!hasScrolled && this.#geometry.isInside) this.rebase();
  }

  /** Scrolls to a target in the next update. */
  aim(target: ScrollTarget): void {
    this.#geometry.setTarget(target);
    this.#mustScroll = true;
    if (this.#isTracking) this.#viewport.gesture.resetSpeed();
  }

  /** Call this at the end of an update, once the scroll position has been set. */
  finish(): void {
    this.#mustScroll = false;
  }

  /** With `scrolls`, scrolls to the geometry's position. Otherwise moves the geometry to match. */
  sync(scrolls: boolean): void {
    const geometry = this.#geometry;
    const { scroller } = this.#viewport;
    let view = scroller.read(this.#track);
    const distance = view ? geometry.position - view.position : 0;
    if (scrolls && Math.abs(distance) >= 0.5) {
      scroller.scrollBy(distance);
      view = scroller.read(this.#track);
      this.#scrolled = scroller.scrolled;
    }
    // The size is read again because a scroller with a `max-height` grows with the track.
    if (view) geometry[scrolls ? 'confirmPosition' : 'resetToPosition'](view.position, view.size);
  }
}
