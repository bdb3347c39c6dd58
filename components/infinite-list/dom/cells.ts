import { createElement } from '../../create-element.js';
import { SIZE_TOLERANCE, type Geometry } from '../geometry/geometry.js';
import type { ListEntry } from '../types.js';
import { Recycler } from './recycler.js';

export interface Cell extends HTMLDivElement {
  entry: ListEntry;
  /** The entry's row, once it has arrived. */
  row?: Element;
  /** What the cell's slot shows: its row, or for a moment the row that it replaces. */
  shown?: Element;
  /** Whether its row has been measured. From then on it is left to the ResizeObserver. */
  measured?: boolean;
  /** What was last written to it. */
  css?: string;
}

/**
 * A box in the shadow root for each entry, into which its row is slotted. The boxes are what is
 * placed, measured and given a role, so the rows themselves are never touched, their margins and
 * transforms do not matter, and a row that is late has its place kept.
 */
export class Cells {
  /** The entry whose row has the focus but is far out of view. It is taken out of the flow. */
  parked?: ListEntry;
  /** In the order of the entries. */
  all: Cell[] = [];
  readonly #host: Element;
  readonly #geometry: Geometry;
  readonly #recycler: Recycler<Cell>;
  readonly #homes = new WeakMap<Element, Cell>();
  #resizes?: ResizeObserver;

  constructor(host: Element, parent: Element, geometry: Geometry) {
    this.#host = host;
    this.#geometry = geometry;
    this.#recycler = new Recycler<Cell>(parent, (entry, spare, kept) => {
      const cell = spare ?? (createElement('div', {}, createElement('slot')) as Cell);
      if (!cell.parentNode) this.#resizes?.observe(cell);
      cell.entry = entry;
      if (!kept) cell.row = cell.measured = undefined;
      return cell;
    });
  }

  /** Whether every entry has its row. */
  get complete(): boolean {
    return this.all.every(({ row }) => row);
  }

  show(entries: readonly ListEntry[]): void {
    const before = this.all;
    this.all = this.#recycler.show(entries);
    for (const cell of before) {
      if (cell.parentNode) continue;
      this.#resizes?.unobserve(cell);
      this.#assign(cell, undefined);
    }
  }

  /** Has `resizes` observe the cells that are in use, from now on. */
  reportTo(resizes: ResizeObserver): void {
    if (resizes === this.#resizes) return;
    this.#resizes = resizes;
    for (const cell of this.all) resizes.observe(cell);
  }

  /** The entry whose row is `node` or holds it. */
  entryOf(node: Node | null): ListEntry | undefined {
    return this.all.find(({ row }) => row?.contains(node))?.entry;
  }

  /** Slots the host's rows. With `lingering`, an old row stays until the new one is there. */
  fill(lingering: boolean): void {
    const rows = new Map<string | null, Element>();
    for (let row = this.#host.firstElementChild; row; row = row.nextElementSibling)
      rows.set(row.getAttribute('data-key'), row);
    for (const cell of this.all) {
      cell.row = rows.get(cell.entry.key);
      if (cell.row || !lingering) this.#assign(cell, cell.row);
    }
  }

  #assign(cell: Cell, row: Element | undefined): void {
    if (row === cell.shown) return;
    // A row is in one slot at a time.
    const home = row && this.#homes.get(row);
    if (home && home.shown === row) home.shown = undefined;
    if (row) this.#homes.set(row, cell);
    cell.shown = row;
    (cell.firstChild as HTMLSlotElement).assign(...(row ? [row] : []));
  }

  /** Sizes the cells that wait for a row, and puts the parked one near its place on the track. */
  place(horizontal: boolean, rowsStart: number): void {
    const geometry = this.#geometry;
    const axis = horizontal ? 'inline' : 'block';
    for (const cell of this.all) {
      let css = '';
      const isParked = cell.entry === this.parked;
      if (isParked || !cell.row) {
        const line = geometry.lineOf(cell.entry.index);
        const size = geometry.sizes.sizeOf(line) - geometry.gap;
        const start = geometry.sizes.offsetOf(line) - geometry.shift;
        const within = Math.max(-size, Math.min(start, geometry.extent - size));
        const cross = `${horizontal ? 'height' : 'width'}:${100 / geometry.columns}%`;
        css = isParked
          ? `position:absolute;${cross};inset-${axis}-start:${within - rowsStart}px`
          : `${axis}-size:${size}px`;
      }
      if (css === (cell.css ?? '')) continue;
      cell.style.cssText = cell.css = css;
      cell.measured = false;
    }
  }

  /** Whether `box` is a cell whose having this size is no news. */
  agrees(box: Element, size: number): boolean {
    const { entry } = box as Partial<Cell>;
    if (!entry) return false;
    const geometry = this.#geometry;
    const known = geometry.sizes.sizeOf(geometry.lineOf(entry.index)) - geometry.gap;
    return Math.abs(known - size) < SIZE_TOLERANCE;
  }

  /** The size of each line whose first row is there: of `all`, or of the new ones. */
  measure(horizontal: boolean, scale: number, all: boolean): [line: number, size: number][] {
    const { columns, gap } = this.#geometry;
    const measurements: [number, number][] = [];
    for (const cell of this.all) {
      const { index } = cell.entry;
      if (index % columns || !cell.row || cell.entry === this.parked) continue;
      if (cell.measured && !all) continue;
      cell.measured = true;
      const { width, height } = cell.getBoundingClientRect();
      measurements.push([index / columns, (horizontal ? width : height) / scale + gap]);
    }
    return measurements;
  }
}
