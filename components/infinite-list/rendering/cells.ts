import { createElement } from '../../dom/create-element.js';
import type { Run } from '../data/groups.js';
import type { ListEntry } from '../types.js';
import type { Boxes } from './boxes.js';
import { Recycler } from './recycler.js';

export interface Cell extends HTMLDivElement {
  /** The cell's entry or, in a heading's cell, the group. */
  entry: ListEntry;
  /** Set in a heading's cell. */
  run?: Run;
  /** The heading cell directly before this one, if there is one. */
  heading?: Cell;
  slotElement: HTMLSlotElement;
  /** The entry's row, once it has been rendered. */
  row?: Element;
  /** What the slot shows: the row or, until that is rendered, possibly the previous row. */
  shown?: Element;
  /** Increases whenever the cell gets a different entry or row. */
  revision: number;
  /** The last measured size, and the last style that was written. */
  size?: number;
  css?: string;
}

type Content = { key: string; entry: ListEntry; run?: Run };

/**
 * The cells: one wrapper in the shadow root for each row and heading, with a slot for that child of
 * the host. The list positions and measures the cells and gives them ARIA roles. That way it never
 * modifies a framework's rows, their margins and transforms do no harm, and a row that renders late
 * has its space reserved.
 */
export class Cells {
  readonly #host: Element;
  readonly #grid: Recycler<Content, Cell>;
  readonly #overlay: Recycler<Content, Cell>;
  readonly #cellOfRow = new WeakMap<Element, Cell>();
  #all: Cell[] = [];
  #inGrid: Cell[] = [];
  #headings: Cell[] = [];
  #offscreen?: Cell;

  constructor(host: Element, { rows, overlay }: Boxes) {
    this.#host = host;
    this.#grid = new Recycler(rows, bindCell);
    this.#overlay = new Recycler(overlay, bindCell);
  }

  get all(): readonly Cell[] {
    return this.#all;
  }

  /** The cells of the rows in the grid, in order. */
  get inGrid(): readonly Cell[] {
    return this.#inGrid;
  }

  get headings(): readonly Cell[] {
    return this.#headings;
  }

  /** The cell of a row that has the focus but is far out of view. */
  get offscreen(): Cell | undefined {
    return this.#offscreen;
  }

  /**
   * Creates the cells for some entries and their `runs`. Those outside the grid go in the overlay.
   */
  show(entries: readonly ListEntry[], runs: readonly Run[], offscreen?: ListEntry): void {
    const gridContent: Content[] = [];
    const overlayContent: Content[] = [];
    let next = 0;
    for (const entry of entries) {
      const run = runs[next];
      if (run && entry !== offscreen && run.start <= entry.index) {
        (run.isBeginning ? gridContent : overlayContent).push({
          key: run.group.key,
          entry: run.group,
          run,
        });
        next++;
      }
      (entry === offscreen ? overlayContent : gridContent).push({ key: entry.key, entry });
    }
    const before = this.#all;
    const grid = this.#grid.show(gridContent);
    grid.forEach((cell, n) => (cell.heading = grid[n - 1]?.run && grid[n - 1]));
    this.#all = this.#overlay.show(overlayContent).concat(grid);
    this.#inGrid = grid.filter(({ run }) => !run);
    this.#headings = this.#all.filter(({ run }) => run);
    this.#offscreen = offscreen && this.#all.find(({ entry }) => entry === offscreen);
    for (const cell of before) if (!cell.parentNode) this.#assign(cell, undefined);
  }

  /** The cell whose row is `node` or holds it. */
  holding(node: Node | null): Cell | undefined {
    return this.#all.find(({ row }) => row?.contains(node));
  }

  /** The cell of the heading above an item, if both are rendered. */
  headingOf(index: number): Cell | undefined {
    return this.#headings.find(({ run }) => run!.start <= index && index < run!.end);
  }

  /** Assigns each row to its cell's slot. With `keepsOldRows`, an old row stays until replaced. */
  fill(keepsOldRows: boolean): void {
    const rows = new Map<string | null, Element>();
    for (let row = this.#host.firstElementChild; row; row = row.nextElementSibling)
      rows.set(row.getAttribute('data-key'), row);
    for (const cell of this.#all) {
      const row = rows.get(cell.entry.key);
      if (row !== cell.row) cell.revision++;
      cell.row = row;
      if (row || !keepsOldRows) this.#assign(cell, row);
    }
  }

  #assign(cell: Cell, row: Element | undefined): void {
    if (row === cell.shown) return;
    // A row is in one slot at a time.
    const previous = row && this.#cellOfRow.get(row);
    if (previous && previous.shown === row) previous.shown = undefined;
    if (row) this.#cellOfRow.set(row, cell);
    cell.shown = row;
    cell.slotElement.assign(...(row ? [row] : []));
  }
}

function bindCell({ entry, run }: Content, spare: Cell | undefined, kept: boolean): Cell {
  const cell = spare ?? createCell();
  if (!run !== !cell.run) {
    cell.classList.toggle('heading', !!run);
    cell.slotElement.part.toggle('group', !!run);
  }
  cell.entry = entry;
  cell.run = run;
  if (!kept) {
    cell.row = undefined;
    cell.revision++;
  }
  return cell;
}

function createCell(): Cell {
  const slotElement = createElement('slot');
  return Object.assign(createElement('div', {}, slotElement), { slotElement, revision: 0 }) as Cell;
}
