import { createElement } from '../dom/create-element.js';

/**
 * A place in the shadow root for some of the host's children. Each has a slot of its own: Firefox
 * crashes when nodes that were assigned to one slot are removed and only the later ones put back.
 */
export class ChildSlots {
  /** Its content shows while there is no child to show. */
  readonly fallback = createElement('slot');
  readonly element = createElement('span', { class: 'slots' }, this.fallback);
  #children: readonly Element[] = [];

  get children(): readonly Element[] {
    return this.#children;
  }

  show(children: readonly Element[]): void {
    const before = this.#children;
    this.#children = children;
    for (let n = Math.max(before.length, children.length) - 1; n >= 0; n--) {
      const child = children[n];
      if (child === before[n]) continue;
      while (!this.element.children[n]) this.element.append(createElement('slot'));
      (this.element.children[n] as HTMLSlotElement).assign(...(child ? [child] : []));
    }
  }
}
