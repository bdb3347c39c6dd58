import { parseUrl } from '../../../core/http/url.js';
import type { Page } from '../page.js';
import { elementsIn } from '../urls.js';

const UNWANTED_ELEMENTS = [
  // These run code. JSON is only data.
  'script:not([type$="json" i]), object, embed',
  // SVG animation can give a link a `javascript:` URL.
  '[attributeName*=href]',
  // These would act on the whole page.
  'base, meta[http-equiv]',
  // The parser took scripting to be off, so the fallback images in it are real ones.
  'noscript',
].join();

/** Event handlers, a frame's inline document, and what would take the focus from the reader. */
const UNWANTED_ATTRIBUTE = /^(on[a-z]+|srcdoc|autofocus)$/;
const NAVIGATING_ATTRIBUTE = /^((xlink:)?href|src|(form)?action)$/;

/**
 * Takes whatever could run as a script out of the parts of a fetched page that may be shown: its
 * items, its next links and the boxes around the items. The rest is never inserted.
 */
export function removeScripts(page: Page): void {
  page.items = page.items.filter((item) => !item.closest(UNWANTED_ELEMENTS));
  for (const element of [...page.items, ...page.links.next].flatMap(elementsIn)) {
    if (element.matches(UNWANTED_ELEMENTS)) element.remove();
    removeAttributes(element);
  }
  for (let box = page.items[0]?.parentElement; box; box = box.parentElement) removeAttributes(box);
}

function removeAttributes(element: Element): void {
  for (const name of element.getAttributeNames())
    if (UNWANTED_ATTRIBUTE.test(name) || isScriptUrl(element, name)) element.removeAttribute(name);
}

function isScriptUrl(element: Element, attribute: string): boolean {
  if (!NAVIGATING_ATTRIBUTE.test(attribute)) return false;
  const scheme = parseUrl(element.getAttribute(attribute)!)?.protocol;
  // An image only shows what a `data:` URL holds. A frame would run it.
  return scheme === 'javascript:' || (scheme === 'data:' && element.matches('iframe, frame'));
}
