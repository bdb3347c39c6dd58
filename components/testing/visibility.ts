import { addMissing } from './add-missing.js';

/** With no layout, an element counts as visible unless it is inside one with `hidden`. */
export function installVisibility(): void {
  addMissing(Element.prototype, {
    checkVisibility(this: Element) {
      return this.isConnected && !this.closest('[hidden]');
    },
  });
}
