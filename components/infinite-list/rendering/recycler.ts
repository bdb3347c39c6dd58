import { detach } from '../../template/detach.js';
import type { KeyChanges } from './index-keys.js';

/** How many unused elements are kept. A flow layout may drop thousands at once. */
const MAX_SPARES = 200;

/**
 * Returns the element for an entry. If `kept`, `element` already shows that entry's key and must be
 * returned. Otherwise `element` is a spare or `undefined`, and a new one may be returned instead.
 */
export type Bind<Entry, Row> = (entry: Entry, element: Row | undefined, kept: boolean) => Row;

/** Keeps one element for each entry in a parent, in order, reusing those whose entries have left. */
export class Recycler<Entry extends { key: string }, Row extends Element> {
  readonly #parent: Element;
  readonly #bind: Bind<Entry, Row>;
  readonly #isReserved: (element: Row) => boolean;
  readonly #spares: Row[] = [];
  #shown = new Map<string, { element: Row; order: number }>();

  /** An element that `isReserved` is never offered as a spare. */
  constructor(
    parent: Element,
    bind: Bind<Entry, Row>,
    isReserved: (element: Row) => boolean = () => false,
  ) {
    this.#parent = parent;
    this.#bind = bind;
    this.#isReserved = isReserved;
  }

  /** Moves elements to other keys before the next `show`. One that loses its key is removed. */
  rekey(changes: KeyChanges): void {
    const before = this.#shown;
    const claimed = new Set(changes.values());
    this.#shown = new Map();
    for (const [key, shown] of before) {
      const newKey = changes.has(key) || claimed.has(key) ? changes.get(key) : key;
      if (newKey === undefined) detach(shown.element);
      else this.#shown.set(newKey, shown);
    }
  }

  /**
   * Renders the entries and returns their elements. Moves as few as it can, to keep their state.
   */
  show(entries: readonly Entry[]): Row[] {
    const before = this.#shown;
    const kept = entries.map(({ key }) => {
      const shown = before.get(key);
      before.delete(key);
      return shown;
    });
    const leaving: Row[] = [];
    for (const { element } of before.values()) {
      if (this.#isReserved(element)) detach(element);
      else leaving.push(element);
    }
    const elements = new Array<Row>(entries.length);

    let next: Row | null = null;
    let nextOrder = Infinity;
    for (let n = entries.length - 1; n >= 0; n--) {
      const shown = kept[n];
      const offered = shown?.element ?? leaving.pop() ?? this.#spares.pop();
      const element = this.#bind(entries[n]!, offered, !!shown);
      if (offered && element !== offered) detach(offered);
      if (shown && shown.order < nextOrder && element.parentNode) nextOrder = shown.order;
      // Reinsert a reused element even if it is in place, or the browser would count a layout
      // shift.
      else this.#parent.insertBefore(element, next);
      elements[n] = next = element;
    }

    for (const element of leaving) detach(element);
    this.#spares.push(...leaving.slice(0, MAX_SPARES - this.#spares.length));
    this.#shown = new Map(
      entries.map(({ key }, order) => [key, { element: elements[order]!, order }]),
    );
    return elements;
  }
}
