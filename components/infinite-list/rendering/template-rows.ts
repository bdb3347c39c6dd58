import { Template } from '../../template/template.js';
import type { ListEntry } from '../types.js';
import { Recycler } from './recycler.js';

/** The attributes that the list itself sets on template rows. */
const ROW_ATTRIBUTES = ['data-key', 'aria-posinset', 'aria-setsize', 'aria-rowindex'];

/** Renders one copy of a template for each entry, as children of the host. */
export class TemplateRows {
  readonly source: HTMLTemplateElement;
  readonly #recycler: Recycler<ListEntry, HTMLElement>;
  #elements: readonly HTMLElement[] = [];
  #refreshes = false;

  constructor(source: HTMLTemplateElement, host: Element, warn: (message: string) => void) {
    const template = new Template(source, host, warn, ROW_ATTRIBUTES);
    this.source = source;
    this.#recycler = new Recycler(host, ({ key, item }, row, kept) => {
      if (kept) {
        if (this.#refreshes) template.refresh(row!, item);
        return row!;
      }
      row = template.row(item, row);
      row.setAttribute('data-key', key);
      return row;
    });
  }

  get elements(): readonly HTMLElement[] {
    return this.#elements;
  }

  /** With `itemsChanged`, the rows that stay are updated too. */
  show(entries: readonly ListEntry[], itemsChanged: boolean): void {
    this.#refreshes = itemsChanged;
    this.#elements = this.#recycler.show(entries);
  }
}
