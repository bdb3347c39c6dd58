import type { Range } from '../types.js';
import { SIZE_TOLERANCE, type Measurement, type Move, type Placement } from './placement.js';
import { END_ZONE, MAX_TRACK_LENGTH, mapOffset } from './scroll-map.js';

/** A place in the list that stays put while the sizes around it are learned. */
export interface ScrollTarget {
  /** An item, or `Infinity` for whichever is last. */
  index: number;
  /** Which part of the item meets the same part of the viewport: 0 the start, 1 the end. */
  align: number;
  /** Pixels that the viewport lies beyond that. */
  inset: number;
  /** The share of the item that was out of view, by which it stays in view if it shrinks. */
  hiddenFraction?: number;
}

/** Viewports in one step, beyond which a scroll is a jump; and from an edge, within which it is near. */
const JUMP_VIEWPORTS = 2;

/** Pixels short of an edge that count as being there. Zoom makes scroll positions fractional. */
const EDGE_TOLERANCE = 2;

/** Share of the way still to scroll by which the extent may be wrong during a scroll. */
const TRACK_LENGTH_TOLERANCE = 0.1;

/**
 * Where the reader is in a list, along its scrolling axis and in pixels.
 *
 * There are two coordinates. `offset` is the viewport's place among the rows, and `position` is its
 * place on the track, the box of length `extent` that the browser scrolls. Rows are drawn `shift`
 * before their offset, so a measurement, a prepended page or a list too long for the browser alters
 * the shift and nothing on screen. The scroll position has to be written only once, at rest.
 */
export class Geometry {
  readonly placement: Placement;
  /** Whether a reader at the end stays there as the list grows. */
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

  /** Whether the scrollbar tells the truth. */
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

  /** The item at the start of the viewport. */
  get place(): ScrollTarget {
    return this.placeOf(this.placement.rangeBetween(this.#offset, this.#offset)[0]);
  }

  /** The goal that keeps an item where it is now. */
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
   * The items from `start` up to `end` that fill the viewport and so many pixels before and after
   * it. A list that is partly or wholly out of view gives the viewport's worth nearest to it.
   */
  range(before = 0, after = 0): Range {
    const offset = Math.max(0, Math.min(this.#offset, this.total - this.#viewport));
    return this.placement.rangeBetween(offset - before, offset + this.#viewport + after);
  }

  /**
   * Follows the scroller, and returns the pixels travelled, or 0 for a jump. A `direct` scroll, by
   * wheel, finger or key, always moves the rows 1:1. Any other may be the scrollbar or a script,
   * for which a place on the track stands for a place in the list.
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

  /** Takes in where the scroller came to be after `rest`. */
  confirmPosition(position: number, viewport: number): void {
    this.#viewport = viewport;
    const error = position - this.#position;
    this.#position = position;
    // Browsers round a scroll position. Leaving that in the shift keeps errors from adding up.
    if (Math.abs(error) < 1) return;
    this.#offset += error;
    if (this.isStuckToEnd) this.#targetEndIfReached(true);
  }

  /** Takes the scroller's word for where the reader is. */
  resetToPosition(position: number, viewport: number): void {
    this.#viewport = viewport;
    this.#offset = mapOffset((this.#position = position), this.#trackLength, this.total);
  }

  /** Takes in that the track has moved under the reader, who stays among the same rows. */
  rebase(position: number): void {
    this.#position = position;
  }

  /** Goes to a goal, and stays with it until the next scroll or `release`. */
  setTarget(target: ScrollTarget): void {
    this.#target = target;
    this.#goTo(target);
  }

  /** Lets go of a goal that has been reached. A reader who is at the end goes on following it. */
  releaseTarget(): void {
    if (!this.isStuckToEnd) this.#targetEndIfReached(false);
  }

  /** Takes in the sizes of items without moving what is in view. False if none was news. */
  measure(measurements: readonly Measurement[]): boolean {
    const { placement } = this;
    const hasChanged = measurements.some(
      ([index, size]) =>
        !placement.isMeasured(index) || Math.abs(placement.sizeOf(index) - size) > SIZE_TOLERANCE,
    );
    if (hasChanged) this.#withScrollAnchoring(() => placement.record(measurements, this.#offset));
    return hasChanged;
  }

  /** Arranges the items in other columns, keeping the first one in view where it is. */
  setColumns(columns: number, gap: number): void {
    const { placement } = this;
    if (columns === placement.columns && gap === placement.gap) return;
    if (this.#offset > 0) this.#target ??= this.place;
    this.#withScrollAnchoring(() => placement.setColumns(columns, gap));
  }

  /** Takes in a changed list. If it `holdsStill`, the item that made `move` stays put on screen. */
  setCount(count: number, move?: Move, keepsAnchor = true): void {
    if (move && keepsAnchor) {
      const target = this.#target ?? this.placeOf(move[0]);
      this.#target = { ...target, index: target.index + move[1] - move[0] };
    }
    this.placement.setCount(count, move);
    if (this.#target) this.#goTo(this.#target);
  }

  /** Makes the track fit the list, and sets the position that the scroller must now take. */
  syncTrack(): void {
    this.#trackLength = Math.min(this.total, MAX_TRACK_LENGTH);
    this.#position = this.#syncedPosition;
  }

  /** Keeps the track ending where the rows do during a scroll, with as few changes as that needs. */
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

  /** The first item in view that the reader has seen. Those before it are only now appearing. */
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
