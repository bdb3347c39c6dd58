import type { Geometry } from '../geometry/geometry.js';
import { SIZE_TOLERANCE, type Measurement } from '../geometry/placement.js';
import type { Cell } from '../rendering/cells.js';

/**
 * Tells the geometry the sizes of the rows. New ones are measured at once, so that a gap can be
 * filled in the same frame, and are then left to a ResizeObserver.
 */
export class RowMeasurer {
  readonly #geometry: Geometry;
  readonly #side: 'width' | 'height';
  readonly #resizes: ResizeObserver;
  /** Each observed cell, with the `revision` at which it was taken on. */
  readonly #observed = new Map<Cell, number>();
  /** Whether rows hold custom elements, which mostly have no size until a microtask later. */
  #rowsRenderLate = false;

  /** `resized` is called when a row turns out to have another size than it was measured at. */
  constructor(geometry: Geometry, horizontal: boolean, resized: () => void) {
    this.#geometry = geometry;
    this.#side = horizontal ? 'width' : 'height';
    this.#resizes = new ResizeObserver((records) => {
      if (records.some((record) => this.#hasResized(record))) resized();
    });
  }

  /** Whether every one of these cells that has a row has a size. */
  hasMeasured(cells: readonly Cell[]): boolean {
    const { placement } = this.#geometry;
    return this.#measurable(cells).every(({ entry }) => placement.isMeasured(entry.index));
  }

  /** Takes on the cells that have just got their rows, and lets go of those that have left. */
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

  /** Measures cells that are in order. False if none had changed. */
  measure(cells: readonly Cell[], scale: number): boolean {
    const side = this.#side;
    const { gap } = this.#geometry.placement;
    // A transform changes a box's rectangle and not its computed size, which takes longer to read.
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

  /** Has every cell taken on anew by the next `admit`. */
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

  /** Observed anew, a cell is reported even if it ends up with the size that its last row had. */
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
