import type { Geometry } from '../geometry/geometry.js';
import { SIZE_TOLERANCE } from '../geometry/placement.js';
import type { Boxes } from '../rendering/boxes.js';
import type { Cell, Cells } from '../rendering/cells.js';
import type { Columns, Range } from '../types.js';

/**
 * Writes a geometry to the DOM: the length of the track, and the position of the rows on it.
 *
 * The rows are offset by padding on their grid. Moving the grid itself would count as a layout
 * shift, and positioning or transforming it would paint the rows above a sticky header.
 */
export class Track {
  readonly #boxes: Boxes;
  readonly #geometry: Geometry;
  readonly #horizontal: boolean;
  readonly #axis: 'inline' | 'block';
  #trackLength = 0;
  #rowsStart = 0;

  constructor(boxes: Boxes, geometry: Geometry, horizontal: boolean) {
    this.#boxes = boxes;
    this.#geometry = geometry;
    this.#horizontal = horizontal;
    this.#axis = horizontal ? 'inline' : 'block';
  }

  /** The length that was last drawn. */
  get trackLength(): number {
    return this.#trackLength;
  }

  /** Sets the grid's columns. Returns how many there are, and the gap between lines. */
  applyColumns(columns: Columns): [columns: number, gap: number] {
    const { rows, ruler } = this.#boxes;
    const horizontal = this.#horizontal;
    const { rowGap, columnGap } = getComputedStyle(rows);
    const gaps = [parseFloat(rowGap) || 0, parseFloat(columnGap) || 0];
    const [gap, crossGap] = (horizontal ? gaps.reverse() : gaps) as [number, number];
    if (typeof columns === 'string') {
      // `auto-fill` would change the columns one frame before the geometry knows, so count them
      // here.
      const cross = horizontal ? 'height' : 'width';
      const length = (box: Element): number => parseFloat(getComputedStyle(box)[cross]) + crossGap;
      ruler.style[cross] = columns;
      columns = Math.max(1, Math.floor(length(rows) / length(ruler)) || 1);
      ruler.style[cross] = '';
    }
    rows.style[horizontal ? 'gridTemplateRows' : 'gridTemplateColumns'] =
      `repeat(${columns},minmax(0,1fr))`;
    const isSingle = rows.classList.toggle('single', columns === 1 && !horizontal);
    // Block layout takes half the time of a grid's.
    rows.classList.toggle('block', isSingle && !gap);
    return [columns, gap];
  }

  /** Sizes the track, and moves the rows to where item `start` belongs. */
  draw([start]: Range): void {
    const { track, rows } = this.#boxes;
    const { trackLength, placement } = this.#geometry;
    if (trackLength !== this.#trackLength)
      track.style[this.#horizontal ? 'width' : 'height'] = `${(this.#trackLength = trackLength)}px`;
    const rowsStart = this.#startOf(start);
    if (Math.abs(rowsStart - this.#rowsStart) < SIZE_TOLERANCE) return;
    this.#rowsStart = rowsStart;
    // During a scroll, rows can lie before the track's start. Clip them so that they cover nothing.
    track.classList.toggle('clipped', rowsStart < -1);
    if (placement.columnOf(start) !== undefined) return;
    rows.style.setProperty(`padding-${this.#axis}-start`, `${Math.max(rowsStart, 0)}px`);
    rows.style.setProperty(`margin-${this.#axis}-start`, `${Math.min(rowsStart, 0)}px`);
  }

  /** Positions the cells that the grid does not, and sizes those whose row has not rendered yet. */
  place({ inGrid, headings, offscreen }: Cells): void {
    const { placement } = this.#geometry;
    const axis = this.#axis;
    for (const cell of inGrid) {
      const { index } = cell.entry;
      const column = placement.columnOf(index);
      let css = '';
      if (column !== undefined)
        css = `grid-area:1/${column + 1};margin-top:${this.#startOf(index)}px;`;
      if (!cell.row) css += `${axis}-size:${placement.sizeOf(index) - this.#headingSpace(cell)}px`;
      write(cell, css);
    }
    for (const cell of headings) write(cell, this.#headingStyle(cell));
    if (!offscreen) return;
    const size = placement.sizeOf(offscreen.entry.index);
    const start = Math.max(
      -size,
      Math.min(this.#startOf(offscreen.entry.index), this.#trackLength - size),
    );
    const cross = `${this.#horizontal ? 'height' : 'width'}:${100 / placement.columns}%`;
    write(offscreen, `${cross};inset-${axis}-start:${start}px`);
  }

  /** Stretches two markers over the parts of the track that have no rows. */
  markGaps([before, after]: readonly HTMLElement[], range: Range): void {
    const [from, to] = this.spanOf(range).map((at) => Math.max(0, Math.min(at, this.#trackLength)));
    const axis = this.#axis;
    before!.style.setProperty(`${axis}-size`, `${from}px`);
    after!.style.setProperty(`inset-${axis}-start`, `${to}px`);
    after!.style.setProperty(`${axis}-size`, `${this.#trackLength - to!}px`);
  }

  /** Where some items begin and end on the track. */
  spanOf([start, end]: Range): [from: number, to: number] {
    const last = Math.max(start, end - 1);
    return [this.#startOf(start), this.#startOf(last) + this.#geometry.placement.sizeOf(last)];
  }

  #startOf(index: number): number {
    const { placement, shift } = this.#geometry;
    return placement.startOf(index) - shift;
  }

  /** The part of a line's size that is taken by the heading before it. */
  #headingSpace({ heading }: Cell): number {
    return heading?.size === undefined ? 0 : heading.size + this.#geometry.placement.gap;
  }

  /** A heading sticks until the end of its run, where the next one pushes it out. */
  #headingStyle({ run, size = 0 }: Cell): string {
    const [from, to] = this.spanOf([run!.start, run!.end]);
    if (run!.isBeginning) return `--travel:${Math.max(0, to - from - size)}px`;
    // An overlay heading stays at the start of the track. Moving it would count as a layout shift.
    const top = from - this.#rowsStart < 1 ? 0 : from;
    return `top:${top}px;height:${Math.min(to, this.#trackLength) - top}px`;
  }
}

function write(cell: Cell, css: string): void {
  if (css !== (cell.css ?? '')) cell.style.cssText = cell.css = css;
}
