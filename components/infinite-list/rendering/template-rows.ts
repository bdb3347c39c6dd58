import { Template } from '../../template/template.js';
import type { ListEntry } from '../types.js';
import { Recycler } from './recycler.js';

/** What the list writes on the rows that it stamps. */
const ROW_ATTRIBUTES = ['data-key', 'aria-posinset', 'aria-setsize', 'aria-rowindex'];

/** Keeps a copy of one template among the host's children for each of some entries. */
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

  /** With `edited`, the copies that stay are brought up to date too. */
  show(entries: readonly ListEntry[], itemsChanged: boolean): void {
    this.#refreshes = itemsChanged;
    this.#elements = this.#recycler.show(entries);
  }
}
