import { addMissing } from './add-missing.js';

/** Gives jsdom the members that scroll. They move nothing: a test sets `scrollTop` itself. */
export function installScrolling(): void {
  addMissing(Element.prototype, { scrollTo() {}, scrollIntoView() {} });
  addMissing(document, {
    get scrollingElement() {
      return document.documentElement;
    },
  });
}
