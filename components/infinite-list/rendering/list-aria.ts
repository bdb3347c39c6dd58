import { isPlaceholder } from '../data/entries.js';
import type { Boxes } from './boxes.js';
import type { Cell } from './cells.js';

/**
 * What assistive technology is told. The rows are a list, or a table if they have `role="row"`,
 * unless the author has given the host a role. A framework's rows are never written to.
 */
export class ListAria {
  readonly #host: Element;
  readonly #boxes: Boxes;
  #list = { label: undefined as string | undefined, busy: false, unloaded: 0 };
  /** What the rows' descriptions rest on, as text. */
  #signature = '';
  #isList = true;
  #size = -1;
  /** Rows before the first item: a table's headers, and the older pages of a chat. */
  #skipped = 0;

  constructor(host: Element, boxes: Boxes) {
    this.#host = host;
    this.#boxes = boxes;
  }

  /** `unloaded` items come before the first one, of `total` in all. */
  describeList(label: string | undefined, busy: boolean, total = -1, unloaded: number): void {
    this.#list = { label, busy, unloaded };
    this.#size = total;
    this.#describeBoxes();
  }

  /** Looks at the rows that have come. True if every row has to be described again. */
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
    track.ariaLabel = (this.#isList && label) || null;
  }

  /** Says where a row stands: on its cell, or on the row if it has a role and is `stamped`. */
  describeRow(cell: Cell, isFromTemplate: boolean): void {
    const { row, entry } = cell;
    const hidden = isPlaceholder(entry) ? 'true' : null;
    if (cell.ariaHidden !== hidden) cell.ariaHidden = hidden;
    // A cell that waits for its row stays what it was, which is most likely what it will be.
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
