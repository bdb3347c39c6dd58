import { parseUrl } from '../../../core/http/url.js';
import type { Direction, Page } from '../page.js';
import { prepare } from './items.js';

/** The page's own links to one neighbour. They always lead to the first page that is not shown. */
export class Links {
  readonly #host: Element;
  readonly #direction: Direction;
  #elements: HTMLElement[] = [];
  #url?: string;

  constructor(host: Element, direction: Direction) {
    this.#host = host;
    this.#direction = direction;
  }

  /** The links that a reader can see, unlike a `<link>` or one that the page's CSS hides. */
  get shown(): HTMLElement[] {
    return this.#elements.filter((link) => link.checkVisibility());
  }

  adopt({ links, neighbours }: Page): void {
    this.#elements = links[this.#direction].filter((link) => !isNumbered(link)) as HTMLElement[];
    this.#url = neighbours[this.#direction];
  }

  /** Takes the link of a fetched page, if the page that was opened had none. */
  borrow(page: Page): void {
    const link = page.links[this.#direction].findLast(
      (one) => one.matches('a') && !isNumbered(one),
    );
    if (!link || this.#elements.length) return;
    this.#host.append(prepare(link, page));
    this.adopt(page);
    this.#elements = [link as HTMLElement];
  }

  /** Without a URL the links are hidden, and not removed: a framework may own them. */
  pointAt(url: string | undefined): void {
    if (url === this.#url) return;
    for (const link of this.#elements) {
      if (url) link.setAttribute('href', url);
      else link.removeAttribute('href');
      if (url && this.#url) continue;
      link.hidden = !url;
      // Any `display` in the page's CSS outranks `hidden`.
      link.style.setProperty('display', url ? '' : 'none', 'important');
    }
    this.#url = url;
  }

  /** The link that a click would follow in this tab to this origin, if it is one of these. */
  followedBy(event: MouseEvent): HTMLElement | undefined {
    const { button, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
    if (button || altKey || ctrlKey || metaKey || shiftKey || defaultPrevented) return undefined;
    const link = this.#elements.find((one) => one.contains(event.target as Node));
    const staysHere = link?.matches(':not([download], [target]:not([target=_self]))');
    return staysHere && parseUrl(this.#url ?? '')?.origin === window.origin ? link : undefined;
  }
}

/** Rails gives `rel="next"` to the link "2" as well, which must go on leading to page 2. */
function isNumbered(link: Element): boolean {
  return /^\s*\d+\s*$/.test(link.textContent);
}
