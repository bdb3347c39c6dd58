import type { Collection } from '../data/collection.js';
import { locate } from '../data/entries.js';
import type { ListEntry } from '../types.js';
import { copyInput, editedControls } from './row-handover.js';

/** Beyond this many rows, the one that was edited longest ago is dropped. */
const MAX_ROWS = 1000;

/**
 * The template rows in which the user has typed, ticked or chosen something. Such a row leaves the
 * document like any other when it is scrolled away, but it is kept, and returns with its input.
 */
export class EditedRows {
  readonly #entries = new Map<HTMLElement, ListEntry>();
  /** Edited rows from the server, by key, whose items have had no template row yet. */
  readonly #replaced = new Map<string, Element>();

  /** Records that `control`, which is in the row of `entry`, has been edited. */
  add(row: HTMLElement, entry: ListEntry, control: EventTarget | null): void {
    const entries = this.#entries;
    entries.delete(row);
    entries.set(row, entry);
    if (entries.size > MAX_ROWS) entries.delete(entries.keys().next().value!);
    if (control instanceof HTMLInputElement && control.type === 'radio') this.#uncheck(control);
  }

  /** Keeps the input in a row from the server, which a template row is going to replace. */
  keepInputOf(row: Element): void {
    if (editedControls(row).length) this.#replaced.set(row.getAttribute('data-key')!, row);
  }

  /** Gives a new template row the input that was kept for its item. */
  restoreInput(row: HTMLElement, entry: ListEntry): void {
    const replaced = this.#replaced.get(entry.key);
    if (!replaced) return;
    this.#replaced.delete(entry.key);
    for (const control of copyInput(replaced, row)) this.add(row, entry, control);
  }

  has(row: HTMLElement): boolean {
    return this.#entries.has(row);
  }

  /** The kept row for a key, if there is one. */
  find(key: string): HTMLElement | undefined {
    for (const [row, entry] of this.#entries) if (entry.key === key && !row.parentNode) return row;
    return undefined;
  }

  /** Call this when the items have changed. It drops the rows whose items are gone. */
  follow(items: Collection<unknown>): void {
    const found = locate(items, [...this.#entries.values()], !items.isSparse);
    for (const [row, entry] of this.#entries) {
      const index = found.get(entry);
      const hasId = items.keyOf(entry.item) !== undefined;
      if (index !== undefined)
        this.#entries.set(row, {
          index,
          key: hasId ? entry.key : `${index}`,
          item: items.at(index),
        });
      // A sparse list may only have unloaded the item's page.
      else if (!items.isSparse || !hasId) this.#entries.delete(row);
    }
  }

  clear(): void {
    this.#entries.clear();
    this.#replaced.clear();
  }

  /** The browser unchecks the rest of a radio group only among the rows in the document. */
  #uncheck({ name }: HTMLInputElement): void {
    for (const row of this.#entries.keys()) {
      if (row.parentNode) continue;
      for (const other of [row, ...row.querySelectorAll('input')]) {
        if (!(other instanceof HTMLInputElement) || other.type !== 'radio') continue;
        // A row that has a form of its own is a separate group.
        if (name && other.name === name && !other.form) other.checked = false;
      }
    }
  }
}
