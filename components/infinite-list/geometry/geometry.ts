import { LineSizes } from './line-sizes.js';
import { END_ZONE, MAX_EXTENT, mapOffset } from './scroll-map.js';

/** A place in the list that stays put while the sizes around it are learned. */
export interface Goal {
  /** An item, or `Infinity` for whichever is last. */
  index: number;
  /** Which part of the item meets the same part of the viewport: 0 the start, 1 the end. */
  align: number;
  /** Pixels that the viewport lies beyond that. */
  inset: number;
}

/** Viewports in one step, beyond which a scroll is a jump; and from an edge, within which it is near. */
const LEAP = 2;

/** Pixels short of an edge that count as being there. Zoom makes scroll positions fractional. */
const EDGE_TOLERANCE = 2;

/** Pixels by which two readings of one size may differ. Layout works in 64ths. */
export const SIZE_TOLERANCE = 0.02;

/** Share of the way still to scroll by which the extent may be wrong during a scroll. */
const EXTENT_SLACK = 0.1;

/**
 * Where the reader is in a list, along its scrolling axis and in pixels. Items stand in lines of
 * `columns`.
 *
 * There are two coordinates. `offset` is the viewport's place among the rows, and `position` is its
 * place on the track, the box of length `extent` that the browser scrolls. Rows are drawn `shift`
 * before their offset, so a measurement, a prepended page or a list too long for the browser alters
 * the shift and nothing on screen. The scroll position has to be written only once, at rest.
 */
export class Geometry {
  readonly sizes = new LineSizes();
  count = 0;
  columns = 1;
  /** Between lines. A line's size includes one gap. */
  gap = 0;
  viewport = 0;
  offset = 0;
  position = 0;
  extent = 0;
  /** Whether a reader at the end stays there as the list grows. */
  follows = false;
  goal?: Goal;

  get lines(): number {
    return Math.ceil(this.count / this.columns);
  }

  get total(): number {
    return this.count && this.sizes.offsetOf(this.lines) - this.gap;
  }

  get shift(): number {
    return this.offset - this.position;
  }

  get isFollowing(): boolean {
    return this.goal?.index === Infinity;
  }

  /** Whether the viewport begins past the start of the list and before its end. */
  get isInside(): boolean {
    return this.offset > 0 && this.offset < this.total;
  }

  /** Whether a scroll could soon run out of track or of rows. */
  get isNearEdge(): boolean {
    const after = Math.min(this.extent - this.position, this.total - this.offset) - this.viewport;
    return Math.min(this.position, this.offset, after) < LEAP * this.viewport;
  }

  /** Whether the scrollbar tells the truth. */
  get isAtRest(): boolean {
    const fits = this.extent === Math.min(this.total, MAX_EXTENT);
    return fits && Math.abs(this.position - this.#restingPosition) < 1;
  }

  get #restingPosition(): number {
    const { total } = this;
    return total > MAX_EXTENT ? mapOffset(this.offset, total, MAX_EXTENT) : this.offset;
  }

  /** The item at the start of the viewport. */
  get place(): Goal {
    return this.placeOf(this.#lineAt(this.offset) * this.columns);
  }

  /** The goal that keeps an item where it is now. */
  placeOf(index: number): Goal {
    return { index, align: 0, inset: this.offset - this.sizes.offsetOf(this.lineOf(index)) };
  }

  lineOf(index: number): number {
    return Math.floor(index / this.columns);
  }

  /**
   * The items from `start` up to `end` that fill the viewport and so many pixels before and after
   * it. A list that is partly or wholly out of view gives the viewport's worth nearest to it.
   */
  range(before = 0, after = 0): [start: number, end: number] {
    const offset = Math.max(0, Math.min(this.offset, this.total - this.viewport));
    const end = (this.#lineAt(offset + this.viewport + after) + 1) * this.columns;
    return [this.#lineAt(offset - before) * this.columns, Math.min(end, this.count)];
  }

  /**
   * Follows the scroller, and returns the pixels travelled, or 0 for a jump. A `direct` scroll, by
   * wheel, finger or key, always moves the rows 1:1. Any other may be the scrollbar or a script,
   * for which a place on the track stands for a place in the list.
   */
  scrolled(position: number, viewport: number, direct: boolean): number {
    const step = position - this.position;
    this.viewport = viewport;
    if (!step) {
      if (this.goal) this.aim(this.goal);
      return 0;
    }
    const { total, extent } = this;
    const jumped = !direct && Math.abs(step) > LEAP * viewport;
    const reachedStart = !direct && position < EDGE_TOLERANCE && step < 0;
    const reachedEnd = !direct && position + viewport > extent - EDGE_TOLERANCE && step > 0;
    if (reachedStart) this.offset = position;
    else if (reachedEnd) this.offset = position + total - extent;
    else if (jumped) this.offset = mapOffset(position, extent, total);
    else this.offset = Math.max(this.offset + step, Math.min(position, 0));
    this.position = position;
    this.#holdEnd(reachedEnd && this.isInside);
    return jumped ? 0 : step;
  }

  /** Takes in where the scroller came to be after `rest`. */
  landed(position: number): void {
    const miss = position - this.position;
    this.position = position;
    // Browsers round a scroll position. Leaving that in the shift keeps errors from adding up.
    if (Math.abs(miss) < 1) return;
    this.offset += miss;
    if (this.isFollowing) this.#holdEnd(true);
  }

  /** Takes the scroller's word for where the reader is. */
  adopt(position: number): void {
    this.offset = mapOffset((this.position = position), this.extent, this.total);
  }

  /** Goes to a goal, and stays with it until the next scroll or `release`. */
  aim(goal: Goal): void {
    this.goal = goal;
    this.#goTo(goal);
  }

  /** Lets go of a goal that has been reached. A reader who is at the end goes on following it. */
  release(): void {
    if (!this.isFollowing) this.#holdEnd(false);
  }

  /** Takes in the sizes of lines without moving what is in view. False if none was news. */
  measure(measurements: [line: number, size: number][]): boolean {
    const { sizes } = this;
    const news = measurements.filter(
      ([line, size]) =>
        !sizes.isMeasured(line) || Math.abs(sizes.sizeOf(line) - size) > SIZE_TOLERANCE,
    );
    if (news.length) this.#steadily(() => sizes.record(news));
    return news.length > 0;
  }

  /** Arranges the items in other lines, keeping the first one in view where it is. */
  arrange(columns: number, gap: number): void {
    if (columns === this.columns && gap === this.gap) return;
    if (this.offset > 0) this.goal ??= this.place;
    this.#steadily(() => {
      this.columns = columns;
      this.gap = gap;
      this.sizes.clear();
    });
  }

  /** Takes in a changed list, in which the item that was at `from` is at `to` and must not move. */
  recount(count: number, [from, to]: readonly number[] = []): void {
    let distance = 0;
    if (from !== undefined && to !== undefined) {
      const goal = this.goal ?? this.placeOf(from);
      this.goal = { ...goal, index: goal.index + to - from };
      distance = this.lineOf(to) - this.lineOf(from);
    }
    this.count = count;
    this.sizes.renumber(distance, this.lines);
    if (this.goal) this.#goTo(this.goal);
  }

  /** Makes the track fit the list, and sets the position that the scroller must now take. */
  rest(): void {
    this.extent = Math.min(this.total, MAX_EXTENT);
    this.position = this.#restingPosition;
  }

  /** Keeps the track ending where the rows do during a scroll, with as few changes as that needs. */
  stretchExtent(): void {
    const { total, extent } = this;
    const exact = Math.max(0, total - this.shift);
    const wanted = total - this.offset < END_ZONE ? exact : Math.min(exact, MAX_EXTENT);
    const ahead = extent - this.position - (1 + LEAP) * this.viewport;
    if (Math.abs(wanted - extent) > ahead * EXTENT_SLACK) this.extent = wanted;
  }

  #lineAt(offset: number): number {
    return this.sizes.lineAt(offset, this.lines);
  }

  #goTo({ index, align, inset }: Goal): void {
    if (!this.count && align) return;
    const line = this.lineOf(Math.max(0, Math.min(index, this.count - 1)));
    const spare = this.sizes.sizeOf(line) - this.gap - this.viewport;
    this.offset = this.sizes.offsetOf(line) + align * spare + inset;
  }

  #steadily(change: () => void): void {
    const goal = this.goal ?? (this.offset > 0 ? this.#anchor() : undefined);
    change();
    if (goal) this.#goTo(goal);
  }

  /** The first line in view that the reader has seen. Those before it are only now appearing. */
  #anchor(): Goal {
    const last = this.#lineAt(this.offset + this.viewport);
    for (let line = this.#lineAt(this.offset); line <= last; line++)
      if (this.sizes.isMeasured(line)) return this.placeOf(line * this.columns);
    return this.place;
  }

  #holdEnd(reachedEnd: boolean): void {
    const inset = this.offset + this.viewport - this.total;
    const holds = reachedEnd || (this.follows && inset > -EDGE_TOLERANCE);
    const index = this.follows ? Infinity : this.count - 1;
    this.goal = holds ? { index, align: 1, inset } : undefined;
  }
}
