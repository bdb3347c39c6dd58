// The arithmetic of virtual scrolling, with no DOM. All lengths are pixels along the scroll axis.
//
// The viewport has two coordinates:
//
// - `offset` is its distance from the first row, in a list whose rows add up to `total`.
// - `position` is its distance from the start of the track, the box of length `trackLength` that
//   the browser scrolls.
//
// Ideally they are equal. But if the rows above the viewport turn out 30 px taller than estimated,
// `offset` must grow by 30 to keep the same rows in view, and changing `position` to match would
// interrupt the user's scroll. So the two may differ. The difference is the `shift`, and every row
// is drawn that much earlier on the track. Once scrolling stops, `syncTrack` removes it. A list too
// long for the browser keeps a shift permanently (see scroll-map.ts).
//
// A "target" is a scroll position given relative to an item. While one is set, `offset` is
// recomputed from it after every change. That is how `scrollToIndex`, scroll anchoring and sticking
// to the end of a chat all work.

import type { Range } from '../types.js';
import { SIZE_TOLERANCE, type Measurement, type Move, type Placement } from './placement.js';
import { END_ZONE, MAX_TRACK_LENGTH, mapOffset } from './scroll-map.js';

/** A scroll position relative to an item, which stays valid when row sizes change. */
export interface ScrollTarget {
  /** The item's index, or `Infinity` for whichever item is last. */
  index: number;
  /**
   * Which point of the item aligns with the same point of the viewport: 0 is the start, 1 the end.
   */
  align: number;
  /** Pixels to scroll beyond that alignment. */
  inset: number;
  /** How much of the item was scrolled out of view. Used instead of `inset` if the item shrinks. */
  hiddenFraction?: number;
}

/** A scroll of more than this many viewports is a jump. Within as many of an edge is "near" it. */
const JUMP_VIEWPORTS = 2;

/** Within this many pixels counts as at the edge, since zoom makes scroll positions fractional. */
const EDGE_TOLERANCE = 2;

/** During a scroll, the track's length may be off by this fraction of the remaining distance. */
const TRACK_LENGTH_TOLERANCE = 0.1;

/** The scroll state of a list. Its `placement` says where each item is. */
export class Geometry {
  readonly placement: Placement;
  /** Whether a user who is at the end stays there as the list grows. */
  readonly sticksToEnd: boolean;
  #viewport = 0;
  #offset = 0;
  #position = 0;
  #trackLength = 0;
  #target?: ScrollTarget;

  constructor(placement: Placement, sticksToEnd = false) {
    this.placement = placement;
    this.sticksToEnd = sticksToEnd;
  }

  get viewport(): number {
    return this.#viewport;
  }

  get offset(): number {
    return this.#offset;
  }

  get position(): number {
    return this.#position;
  }

  get trackLength(): number {
    return this.#trackLength;
  }

  get hasTarget(): boolean {
    return !!this.#target;
  }

  get total(): number {
    return this.placement.total;
  }

  get shift(): number {
    return this.#offset - this.#position;
  }

  get isStuckToEnd(): boolean {
    return this.#target?.index === Infinity;
  }

  /** Whether the viewport begins past the start of the list and before its end. */
  get isInside(): boolean {
    return this.#offset > 0 && this.#offset < this.total;
  }

  /** Whether a scroll could soon run out of track or of rows. */
  get isNearEdge(): boolean {
    const after =
      Math.min(this.#trackLength - this.#position, this.total - this.#offset) - this.#viewport;
    return Math.min(this.#position, this.#offset, after) < JUMP_VIEWPORTS * this.#viewport;
  }

  /** Whether the track's length and the scroll position match the rows. */
  get isSynced(): boolean {
    const fits = this.#trackLength === Math.min(this.total, MAX_TRACK_LENGTH);
    return fits && Math.abs(this.#position - this.#syncedPosition) < 1;
  }

  get #syncedPosition(): number {
    const { total } = this;
    return total > MAX_TRACK_LENGTH
      ? mapOffset(this.#offset, total, MAX_TRACK_LENGTH)
      : this.#offset;
  }

  /** The target that keeps the first visible item where it is now. */
  get place(): ScrollTarget {
    // An item reaches to the end of the gap after it, where none of it can be seen.
    const top = this.#offset + this.placement.gap;
    return this.placeOf(this.placement.rangeBetween(top, top)[0]);
  }

  /** The target that keeps an item where it is now. */
  placeOf(index: number): ScrollTarget {
    const inset = this.#offset - this.placement.startOf(index);
    const hiddenFraction = inset / this.placement.sizeOf(index);
    return {
      index,
      align: 0,
      inset,
      hiddenFraction: hiddenFraction > 0 && hiddenFraction < 1 ? hiddenFraction : undefined,
    };
  }

  /**
   * The items in the viewport, extended by `before` and `after` pixels. If the list is partly or
   * wholly out of view, it returns the nearest viewport's worth of items.
   */
  range(before = 0, after = 0): Range {
    const offset = Math.max(0, Math.min(this.#offset, this.total - this.#viewport));
    return this.placement.rangeBetween(offset - before, offset + this.#viewport + after);
  }

  /**
   * Applies a new scroll position. Returns the distance scrolled, or 0 for a jump.
   *
   * A `direct` scroll (wheel, touch or keyboard) always moves the rows pixel for pixel. Any other
   * may come from the scrollbar or a script, so a jump goes to the proportional place in the list.
   */
  handleScroll(position: number, viewport: number, direct: boolean): number {
    const step = position - this.#position;
    this.#viewport = viewport;
    if (!step) {
      if (this.#target) this.setTarget(this.#target);
      return 0;
    }
    const { total, trackLength } = this;
    const jumped = !direct && Math.abs(step) > JUMP_VIEWPORTS * viewport;
    const reachedStart = !direct && position < EDGE_TOLERANCE && step < 0;
    const reachedEnd = !direct && position + viewport > trackLength - EDGE_TOLERANCE && step > 0;
    if (reachedStart) this.#offset = position;
    else if (reachedEnd) this.#offset = position + total - trackLength;
    else if (jumped) this.#offset = mapOffset(position, trackLength, total);
    else this.#offset = Math.max(this.#offset + step, Math.min(position, 0));
    this.#position = position;
    this.#targetEndIfReached(reachedEnd && this.isInside);
    return jumped ? 0 : step;
  }

  /** Records where the browser really scrolled to after `syncTrack`. */
  confirmPosition(position: number, viewport: number): void {
    this.#viewport = viewport;
    const error = position - this.#position;
    this.#position = position;
    // Browsers round scroll positions. Keeping that error in the shift stops it from accumulating.
    if (Math.abs(error) < 1) return;
    this.#offset += error;
    if (this.isStuckToEnd) this.#targetEndIfReached(true);
  }

  /** Derives the offset from the browser's scroll position, discarding any shift. */
  resetToPosition(position: number, viewport: number): void {
    this.#viewport = viewport;
    this.#offset = mapOffset((this.#position = position), this.#trackLength, this.total);
  }

  /** Changes the position but not the offset, for when other content has moved the track. */
  rebase(position: number): void {
    this.#position = position;
  }

  /** Moves to a target, and stays on it until the next scroll or `releaseTarget`. */
  setTarget(target: ScrollTarget): void {
    this.#target = target;
    this.#goTo(target);
  }

  /** Clears a target that has been reached, unless the list is sticking to its end. */
  releaseTarget(): void {
    if (!this.isStuckToEnd) this.#targetEndIfReached(false);
  }

  /** Records item sizes without moving what is in view. Returns whether any size changed. */
  measure(measurements: readonly Measurement[]): boolean {
    const { placement } = this;
    const hasChanged = measurements.some(
      ([index, size]) =>
        !placement.isMeasured(index) || Math.abs(placement.sizeOf(index) - size) > SIZE_TOLERANCE,
    );
    if (hasChanged) this.#withScrollAnchoring(() => placement.record(measurements, this.#offset));
    return hasChanged;
  }

  /** Changes the columns and the gap, keeping the first visible item where it is. */
  setColumns(columns: number, gap: number): void {
    const { placement } = this;
    if (columns === placement.columns && gap === placement.gap) return;
    if (this.#offset > 0) this.#target ??= this.place;
    this.#withScrollAnchoring(() => placement.setColumns(columns, gap));
  }

  /** Applies a change to the items. With `keepsAnchor`, the item that made `move` stays still. */
  setCount(count: number, move?: Move, keepsAnchor = true): void {
    if (move && keepsAnchor) {
      const target = this.#target ?? this.placeOf(move[0]);
      this.#target = { ...target, index: target.index + move[1] - move[0] };
    }
    this.placement.setCount(count, move);
    if (this.#target) this.#goTo(this.#target);
  }

  /** Fits the track to the list, and sets `position` to where the browser must now scroll. */
  syncTrack(): void {
    this.#trackLength = Math.min(this.total, MAX_TRACK_LENGTH);
    this.#position = this.#syncedPosition;
  }

  /** Keeps the track's end near the last row during a scroll, resizing it as rarely as possible. */
  adjustTrackLength(): void {
    const { total, trackLength } = this;
    const exact = Math.max(0, total - this.shift);
    const wanted = total - this.#offset < END_ZONE ? exact : Math.min(exact, MAX_TRACK_LENGTH);
    const ahead = trackLength - this.#position - (1 + JUMP_VIEWPORTS) * this.#viewport;
    if (Math.abs(wanted - trackLength) > ahead * TRACK_LENGTH_TOLERANCE) this.#trackLength = wanted;
  }

  #goTo({ index: wanted, align, inset, hiddenFraction }: ScrollTarget): void {
    const { placement } = this;
    if (!placement.count && align) return;
    const index = Math.max(0, Math.min(wanted, placement.count - 1));
    const size = placement.sizeOf(index);
    const within =
      hiddenFraction && inset > size * Math.max(hiddenFraction, 0.5)
        ? size * hiddenFraction
        : inset;
    this.#offset = placement.startOf(index) + align * (size - this.#viewport) + within;
  }

  #withScrollAnchoring(change: () => void): void {
    const target = this.#target ?? (this.#offset > 0 ? this.#anchor() : undefined);
    change();
    if (target) this.#goTo(target);
  }

  /** The first visible item that has been measured. Unmeasured ones are only now scrolling in. */
  #anchor(): ScrollTarget {
    const [start, end] = this.placement.rangeBetween(this.#offset, this.#offset + this.#viewport);
    for (let index = start; index < end; index++)
      if (this.placement.isMeasured(index)) return this.placeOf(index);
    return this.place;
  }

  #targetEndIfReached(reachedEnd: boolean): void {
    const inset = this.#offset + this.#viewport - this.total;
    const staysAtEnd = reachedEnd || (this.sticksToEnd && inset > -EDGE_TOLERANCE);
    const index = this.sticksToEnd ? Infinity : this.placement.count - 1;
    this.#target = staysAtEnd ? { index, align: 1, inset } : undefined;
  }
}
