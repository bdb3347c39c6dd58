import { createElement } from '../../dom/create-element.js';
import type { StatusSlot } from '../../status/status-view.js';

/** A slot without a name would take the items. */
const NO_CHILDREN = 'none';

/** Shows children by taking the name of their slot. */
export class NamedSlot implements StatusSlot {
  readonly element = createElement('slot', { name: NO_CHILDREN });
  readonly fallback = this.element;

  show([child]: readonly Element[]): void {
    this.element.name = child?.getAttribute('slot') ?? NO_CHILDREN;
  }
}
