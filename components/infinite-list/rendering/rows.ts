import type { Collection } from '../data/collection.js';
import { Entries, isPlaceholder, locate, reuseIfEqual } from '../data/entries.js';
import { Groups, type Run } from '../data/groups.js';
import type { Move } from '../geometry/placement.js';
import type { ListEntry, ListGroup, Range } from '../types.js';
import type { Boxes } from './boxes.js';
import { Cells, type Cell } from './cells.js';
import { findKeyChanges } from './index-keys.js';
import type { LightChildren } from './light-children.js';
import type { ListAria } from './list-aria.js';
import { moveFocus } from './row-handover.js';
import { ServerRows } from './server-rows.js';

export interface RowsListener {
  /** The entries or groups to render have changed. */
  entriesChanged(): void;
  foundDuplicate(): void;
}

/**
 * Renders a range of items, from templates or through a framework, and slots the rows into cells.
 */
export class Rows<T> {
  readonly cells: Cells;
  readonly #host: Element;
  readonly #children: LightChildren;
  readonly #aria: ListAria;
  readonly #listener: RowsListener;
  readonly #entries = new Entries<T>();
  /** The `revision` at which each cell last got its ARIA attributes. */
  #described = new WeakMap<Cell, number>();
  #groups?: Groups<T>;
  #publicEntries: readonly ListEntry<T>[] = [];
  #publicGroups: readonly ListGroup<T>[] = [];
  #isFromServer = false;
  /** Whether all the items in view were replaced, and their new rows have yet to render. */
  #isReplaced = false;
  #total = 0;
  /** Whether the query and the total are the same as at the last render. */
  #hasSameShape = true;

  constructor(
    host: Element,
    boxes: Boxes,
    children: LightChildren,
    aria: ListAria,
    listener: RowsListener,
  ) {
    this.cells = new Cells(host, boxes);
    this.#host = host;
    this.#children = children;
    this.#aria = aria;
    this.#listener = listener;
    for (const type of ['input', 'change'])
      host.addEventListener(type, ({ target }) => this.#recordEdit(target), true);
  }

  /** The entries that a framework should render. */
  get entries(): readonly ListEntry<T>[] {
    return this.#publicEntries;
  }

  get groups(): readonly ListGroup<T>[] {
    return this.#publicGroups;
  }

  /** Whether every loaded item that should have a row has one. */
  get isComplete(): boolean {
    return this.cells.inGrid.every(({ row, entry }) => row || isPlaceholder(entry));
  }

  /** The entry whose row has the focus. */
  get focused(): ListEntry<T> | undefined {
    const active = this.#activeElement;
    const cell = this.#host.contains(active) ? this.cells.holding(active) : undefined;
    return cell?.run || this.#isFromServer ? undefined : (cell?.entry as ListEntry<T>);
  }

  /** The entry or group whose row holds a node, which may be in a shadow root. */
  entryOf(target: EventTarget | null): ListEntry<T> | undefined {
    return this.#cellOf(target)?.entry as ListEntry<T> | undefined;
  }

  /** Call this when the items change. `total` counts the unloaded items too, if it can. */
  itemsChanged(total: number, isNewQuery: boolean): void {
    if (isNewQuery) this.#children.forgetInput();
    if (isNewQuery || total !== this.#total) this.#hasSameShape = false;
    this.#total = total;
  }

  groupBy(path: string | undefined): void {
    this.#groups = path ? new Groups(path) : undefined;
  }

  /** The first index of every group but the first. */
  breaksIn(items: Collection<T>): number[] {
    if (items instanceof ServerRows) return items.runs.map(({ start }) => start).filter(Boolean);
    return this.#groups?.breaks(items) ?? [];
  }

  markChanged(item: T): void {
    this.#entries.markChanged(item);
  }

  /** Returns the old and new index of each rendered row that is still in `items`. */
  follow(items: Collection<T>): Move[] {
    const entries = this.cells.inGrid.map(({ entry }) => entry as ListEntry<T>);
    if (this.#isFromServer) return entries.map(({ index }) => [index, index]);
    const found = locate(items, entries);
    this.#isReplaced = !found.size;
    return entries.filter((entry) => found.has(entry)).map((one) => [one.index, found.get(one)!]);
  }

  /** Renders a range of items, plus the row that has the focus. */
  show(items: Collection<T>, range: Range, itemsChanged: boolean): void {
    const active = this.#activeElement as HTMLElement;
    const { focused } = this;
    const kept = itemsChanged && focused ? locate(items, [focused]).get(focused) : focused?.index;
    const serverRow = itemsChanged && !focused ? this.#childHolding(active) : null;
    if (itemsChanged) {
      this.#groups?.forget();
      this.#keepRowsWithItems(items);
    }
    this.#entries.build(items, range, kept);
    const { all, offscreen, hasDuplicate } = this.#entries;
    this.#isFromServer = items instanceof ServerRows;
    const runs = items instanceof ServerRows ? items.runs : this.#groups?.within(items, range);
    this.cells.show(all, runs ?? [], offscreen);
    if (!this.#isFromServer) this.#render(items, runs ?? [], itemsChanged);
    // The pages of a sparse list can overlap for a moment, when rows have moved on the server.
    if (hasDuplicate && !items.isSparse) this.#listener.foundDuplicate();
    if (itemsChanged) this.#described = new WeakMap();
    this.fill();
    // Reordering a row takes it out of the document for a moment, which drops the focus.
    if (kept !== undefined && document.activeElement === document.body)
      active.focus({ preventScroll: true });
    else if (serverRow && !serverRow.parentNode) this.#takeFocusFrom(serverRow, active);
  }

  /** Slots the rows that have been rendered, and sets their ARIA attributes. */
  fill(): void {
    const { cells } = this;
    cells.fill(this.#isReplaced && !this.#children.has('row'));
    this.#isReplaced &&= !this.isComplete;
    if (this.#aria.update()) this.#described = new WeakMap();
    const isFromTemplate = this.#children.has('row') && !this.#isFromServer;
    for (const cell of cells.all) {
      if (this.#described.get(cell) === cell.revision) continue;
      this.#described.set(cell, cell.revision);
      this.#aria.describeRow(cell, isFromTemplate);
    }
  }

  #cellOf(target: EventTarget | null): Cell | undefined {
    return this.#isFromServer ? undefined : this.cells.holding(this.#childHolding(target));
  }

  /** The child of the host that holds a node, which may be in a shadow root. */
  #childHolding(target: EventTarget | null): Element | null {
    let node = target instanceof Node ? target : null;
    while (node && node.parentNode !== this.#host)
      node = node.parentNode ?? (node as ShadowRoot).host;
    return (node as Element | undefined) ?? null;
  }

  #takeFocusFrom(serverRow: Element, focused: HTMLElement): void {
    const key = serverRow.getAttribute('data-key');
    const row = this.cells.inGrid.find(({ entry }) => entry.key === key)?.row;
    if (row) moveFocus(focused, serverRow, row);
  }

  #recordEdit(control: EventTarget | null): void {
    const cell = this.#children.has('row') && this.#cellOf(control);
    if (cell && !cell.run && !isPlaceholder(cell.entry))
      this.#children.editedRows.add(cell.row as HTMLElement, cell.entry, control);
  }

  /** A framework matches its rows to the items itself. For template rows, the list has to. */
  #keepRowsWithItems(items: Collection<T>): void {
    const children = this.#children;
    if (children.has('row') && !this.#isFromServer) {
      children.editedRows.follow(items);
      children.rekey(findKeyChanges(items, this.#entries.all, this.#hasSameShape));
    }
    this.#hasSameShape = true;
  }

  #render(items: Collection<T>, runs: readonly Run<T>[], itemsChanged: boolean): void {
    const { all } = this.#entries;
    const row = all.filter((entry) => !isPlaceholder(entry));
    const group = runs.map((run) => run.group);
    this.#children.render({ row, placeholder: all.filter(isPlaceholder), group }, itemsChanged);
    // Only a sparse list's renderer expects entries without an item.
    const entries = reuseIfEqual(this.#publicEntries, items.isSparse ? all : row);
    const groups = reuseIfEqual(this.#publicGroups, group);
    if (entries === this.#publicEntries && groups === this.#publicGroups) return;
    this.#publicEntries = entries;
    this.#publicGroups = groups;
    this.#listener.entriesChanged();
  }

  get #activeElement(): Element | null {
    return (this.#host.getRootNode() as Document).activeElement;
  }
}
