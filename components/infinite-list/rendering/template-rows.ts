import { Template } from '../../template/template.js';
import type { ListEntry } from '../types.js';
import type { EditedRows } from './edited-rows.js';
import type { KeyChanges } from './index-keys.js';
import { Recycler, type Bind } from './recycler.js';

/** The attributes that the list itself sets on template rows. */
const ROW_ATTRIBUTES = ['data-key', 'aria-posinset', 'aria-setsize', 'aria-rowindex'];

/** Renders one copy of a template for each entry, as children of the host. */
export class TemplateRows {
  readonly source: HTMLTemplateElement;
  readonly #recycler: Recycler<ListEntry, HTMLElement>;
  #elements: readonly HTMLElement[] = [];
  #refreshes = false;

  constructor(
    source: HTMLTemplateElement,
    host: Element,
    warn: (message: string) => void,
    editedRows: EditedRows,
  ) {
    const template = new Template(source, host, warn, ROW_ATTRIBUTES);
    this.source = source;
    const bind: Bind<ListEntry, HTMLElement> = (entry, offered, kept) => {
      if (kept && !this.#refreshes) return offered!;
      const { key, item } = entry;
      let row = kept ? offered : editedRows.find(key);
      if (row) template.refresh(row, item);
      else editedRows.restoreInput((row = template.row(item, offered)), entry);
      if (row.getAttribute('data-key') !== key) row.setAttribute('data-key', key);
      return row;
    };
    this.#recycler = new Recycler(host, bind, (row) => editedRows.has(row));
  }

  get elements(): readonly HTMLElement[] {
    return this.#elements;
  }

  rekey(changes: KeyChanges): void {
    this.#recycler.rekey(changes);
  }

  /** With `itemsChanged`, the rows that stay are updated too. */
  show(entries: readonly ListEntry[], itemsChanged: boolean): void {
    this.#refreshes = itemsChanged;
    this.#elements = this.#recycler.show(entries);
  }
}
