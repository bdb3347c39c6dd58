import { findItems, type Direction, type Page, type Selectors } from '../page.js';
import { elementsIn, rebaseUrls } from '../urls.js';
import { keepInPlace } from './scroll.js';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]';

/** The items in the host's own markup, in whatever parent they have there. */
export class Items {
  readonly #host: Element & Selectors;
  /** Keeps the items' place while there are none. */
  readonly #placeholder = new Comment();

  constructor(host: Element & Selectors) {
    this.#host = host;
  }

  /** Looked up each time, since the page's scripts may add and remove items too. */
  get all(): Element[] {
    return findItems(this.#host, this.#host);
  }

  /** Puts a page's items at one end. The old item at that end stays where it is, if `mustHold` it. */
  add(page: Page, direction: Direction, mustHold: (item: Element) => boolean): void {
    const neighbour = this.all.at(direction === 'next' ? -1 : 0);
    if (!neighbour) return this.replace(page);
    const items = page.items.map((item) => prepare(item, page));
    keepInPlace(mustHold(neighbour) ? neighbour : undefined, () =>
      neighbour[direction === 'next' ? 'after' : 'before'](...items),
    );
  }

  clear(): void {
    const { all } = this;
    all[0]?.before(this.#placeholder);
    for (const item of all) item.remove();
  }

  /** Shows only a page's items. If there have never been any, that page shows where they go. */
  replace(page: Page): void {
    const items = page.items.map((item) => prepare(item, page));
    this.clear();
    if (!items[0]) return;
    if (this.#host.contains(this.#placeholder)) return this.#placeholder.replaceWith(...items);
    const ancestors: Element[] = [];
    for (let box = items[0].parentElement!; box !== page.container; box = box.parentElement!)
      ancestors.unshift(box);

    let parent: Element = this.#host;
    for (const ancestor of ancestors) {
      const { localName, id, className } = ancestor;
      const own = [...parent.children].find(
        (child) =>
          !child.hasAttribute('slot') &&
          child.localName === localName &&
          child.id === id &&
          child.className === className,
      );
      parent = own ?? parent.appendChild(ancestor.cloneNode() as Element);
    }
    parent.append(...items);
  }
}

/** Readies a fetched element for this document. Call it just before the element is inserted. */
export function prepare<T extends Element>(element: T, { base }: Page): T {
  for (const inner of elementsIn(element)) rebaseUrls(inner, base, document.baseURI);
  return element;
}

/** Focuses an item's first link or control, or else the item itself, and returns it. It does not scroll. */
export function focusItem(item: Element): Element {
  for (const candidate of [item, ...item.querySelectorAll(FOCUSABLE)]) {
    (candidate as HTMLElement).focus({ preventScroll: true });
    if ((item.getRootNode() as Document).activeElement === candidate) return candidate;
  }
  (item as HTMLElement).tabIndex = -1;
  (item as HTMLElement).focus({ preventScroll: true });
  return item;
}
