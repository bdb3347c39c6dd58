import type { Geometry } from '../geometry/geometry.js';
import { SIZE_TOLERANCE, type Measurement } from '../geometry/placement.js';
import type { Cell } from '../rendering/cells.js';

/**
 * Reports row sizes to the geometry. New rows are measured synchronously, so that a gap can be
 * filled in the same frame. A ResizeObserver reports later changes.
 */
export class RowMeasurer {
  readonly #geometry: Geometry;
  readonly #side: 'width' | 'height';
  readonly #resizes: ResizeObserver;
  /** Each observed cell, and its `revision` when observation began. */
  readonly #observed = new Map<Cell, number>();
  /** Whether the rows contain custom elements, which usually render a microtask later. */
  #rowsRenderLate = false;

  /** `resized` is called when a row's size differs from its last measurement. */
  constructor(geometry: Geometry, horizontal: boolean, resized: () => void) {
    this.#geometry = geometry;
    this.#side = horizontal ? 'width' : 'height';
    this.#resizes = new ResizeObserver((records) => {
      if (records.some((record) => this.#hasResized(record))) resized();
    });
  }

  /** Whether all of these cells that have a row have been measured. */
  hasMeasured(cells: readonly Cell[]): boolean {
    const { placement } = this.#geometry;
    return this.#measurable(cells).every(({ entry }) => placement.isMeasured(entry.index));
  }

  /** Measures and observes the cells that have new rows, and stops observing removed cells. */
  observeCells(cells: readonly Cell[], scale: number): void {
    for (const cell of this.#observed.keys()) if (!cell.parentNode) this.#unobserve(cell);
    const added = this.#measurable(cells).filter((cell) => this.#needsObserving(cell));
    for (const cell of added) {
      this.#observe(cell);
      if (cell.heading) this.#observe(cell.heading);
    }
    this.#rowsRenderLate ||= !!added[0] && hasCustomElement(added[0].row!);
    if (!this.#rowsRenderLate) this.measure(added, scale);
  }

  /** Measures cells, which must be in index order. Returns whether any size changed. */
  measure(cells: readonly Cell[], scale: number): boolean {
    const side = this.#side;
    const { gap } = this.#geometry.placement;
    // A transform scales the bounding rectangle. The computed size ignores it, but is slower to
    // read.
    const read = (cell: Cell): number =>
      (cell.size =
        scale === 1
          ? cell.getBoundingClientRect()[side]
          : parseFloat(getComputedStyle(cell)[side]));
    const toMeasurement = (cell: Cell): Measurement => [
      cell.entry.index,
      read(cell) + (cell.heading ? read(cell.heading) + gap : 0),
    ];
    return this.#geometry.measure(this.#measurable(cells).map(toMeasurement));
  }

  /** Stops observing, so that the next `observeCells` measures every cell again. */
  reset(): void {
    this.#resizes.disconnect();
    this.#observed.clear();
  }

  #measurable(cells: readonly Cell[]): Cell[] {
    const { placement } = this.#geometry;
    return cells.filter(({ entry, row }) => row && placement.needsMeasuring(entry.index));
  }

  #needsObserving(cell: Cell): boolean {
    const { revision, heading } = cell;
    return this.#observed.get(cell) !== revision || (!!heading && this.#needsObserving(heading));
  }

  /** Observing afresh makes the observer report the cell even if its size stays the same. */
  #observe(cell: Cell): void {
    this.#resizes.unobserve(cell);
    this.#resizes.observe(cell);
    this.#observed.set(cell, cell.revision);
    cell.size = undefined;
  }

  #unobserve(cell: Cell): void {
    this.#resizes.unobserve(cell);
    this.#observed.delete(cell);
  }

  #hasResized({ target, contentRect }: ResizeObserverEntry): boolean {
    const { size = Infinity, row } = target as Cell;
    return !!row && Math.abs(size - contentRect[this.#side]) >= SIZE_TOLERANCE;
  }
}

function hasCustomElement(element: Element): boolean {
  if (element.localName.includes('-')) return true;
  for (let child = element.firstElementChild; child; child = child.nextElementSibling)
    if (hasCustomElement(child)) return true;
  return false;
}
