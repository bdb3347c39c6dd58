import { isPlaceholder } from '../data/entries.js';
import type { Boxes } from './boxes.js';
import type { Cell } from './cells.js';

/**
 * Sets the ARIA roles and attributes. The rows form a list, or a table if they have `role="row"`,
 * unless the host has a role of its own. A framework's rows are never modified.
 */
export class ListAria {
  readonly #host: Element;
  readonly #boxes: Boxes;
  #list = { label: undefined as string | undefined, busy: false, unloaded: 0 };
  /** The values that the rows' attributes depend on, as text, to detect a change. */
  #signature = '';
  #isList = true;
  #size = -1;
  /** Rows before the first item: a table's headers, and the older pages of a chat. */
  #skipped = 0;

  constructor(host: Element, boxes: Boxes) {
    this.#host = host;
    this.#boxes = boxes;
  }

  /** `unloaded` is how many of the `total` items come before the first loaded one. */
  describeList(label: string | undefined, busy: boolean, total = -1, unloaded: number): void {
    this.#list = { label, busy, unloaded };
    this.#size = total;
    this.#describeBoxes();
  }

  /** Checks whether the rows form a table. Returns whether every row's attributes need updating. */
  update(): boolean {
    const signature = this.#signature;
    if (this.#isList && this.#host.querySelector(':scope > [role=row]')) this.#describeBoxes();
    return signature !== (this.#signature = [this.#isList, this.#size, this.#skipped].join());
  }

  #describeBoxes(): void {
    const { body, track } = this.#boxes;
    const { label, busy, unloaded } = this.#list;
    const host = this.#host;
    const total = this.#size;
    const rows = [...host.querySelectorAll(':scope > [role=row]')];
    const headers = rows.filter((row) => !row.hasAttribute('data-key')).length;
    const isTable = rows.length > 0;
    const ownsTable = isTable && !host.role;
    this.#isList = !isTable && !host.role;
    this.#skipped = unloaded + headers;

    body.role = ownsTable ? 'table' : null;
    body.ariaRowCount = ownsTable ? String(total < 0 ? total : total + headers) : null;
    track.role = isTable ? 'rowgroup' : this.#isList ? 'list' : null;
    track.ariaBusy = track.role && String(busy);
    body.ariaLabel = (ownsTable && label) || null;
    // The track takes the focus, so it needs the name in a table too.
    track.ariaLabel = (track.role && label) || null;
  }

  /** Sets a row's position in the set: on its cell, or on a template row that has its own role. */
  describeRow(cell: Cell, isFromTemplate: boolean): void {
    const { row, entry } = cell;
    const hidden = isPlaceholder(entry) ? 'true' : null;
    if (cell.ariaHidden !== hidden) cell.ariaHidden = hidden;
    // A cell that is waiting for its row keeps its role, since the new row will probably need it.
    const needsRole = row
      ? row.localName !== 'li' && row.role !== 'listitem'
      : cell.role === 'listitem';
    const isItem = this.#isList && needsRole;
    const role = isItem ? 'listitem' : 'none';
    if (cell.role !== role || cell.run)
      Object.assign(cell, { role, ariaPosInSet: null, ariaSetSize: null });
    const described = isItem ? cell : isFromTemplate && row;
    // A heading is not one of the items that are counted.
    if (!described || cell.run) return;
    const position = String(this.#skipped + entry.index + 1);
    if (described.role === 'row') described.ariaRowIndex = position;
    else {
      const size = String(this.#size);
      described.ariaPosInSet = position;
      if (described.ariaSetSize !== size) described.ariaSetSize = size;
    }
  }
}
