import { parseUrl } from '../../core/http/url.js';
import type { Page } from './page.js';
import { elementsIn } from './urls.js';

/** Remembers the pages of one series, to notice a site that goes in circles or repeats items. */
export class SeenPages {
  readonly #urls = new Set<string>();
  readonly #items = new Set<string>();
  readonly #contents = new Set<string>();

  /** Throws if the address is that of a page which has been taken. */
  checkUrl(url: string): void {
    if (this.#urls.has(url)) throw repeatError(url);
  }

  /**
   * Returns the items that no earlier page had. A new entry at the server pushes the last item of
   * each page on to the next. Throws if the whole page is a repeat.
   */
  take({ url, base, items }: Page): Element[] {
    this.checkUrl(url);
    const prints = items.map((item) => fingerprint(item, base));
    // Rows of plain text may well be equal, so only an item with an id or a link counts as a repeat.
    const fresh = items.filter(
      (item, n) => !(this.#items.has(prints[n]!) && item.matches('[id], [href], :has([href])')),
    );
    const content = prints.join();
    if (items.length && (!fresh.length || this.#contents.has(content))) throw repeatError(url);
    this.#urls.add(url);
    this.#contents.add(content);
    for (const print of prints) this.#items.add(print);
    return fresh;
  }
}

function repeatError(url: string): Error {
  return new Error(`${url} repeats an earlier page`);
}

/** What two copies of an item share, even if its classes or a form's token differ. */
function fingerprint(item: Element, base: string): string {
  const parts = [item.getAttribute('id'), Object.entries((item as HTMLElement).dataset ?? {})];
  for (const element of elementsIn(item)) {
    // A fetched copy has lost these.
    if (element.matches('script, noscript')) continue;
    const url = element.getAttribute('href') ?? element.getAttribute('src');
    if (url && !url.startsWith('#')) parts.push(parseUrl(url, base)?.href ?? url);
    for (const node of element.childNodes)
      if (node instanceof Text && node.data.trim()) parts.push(node.data.trim());
  }
  return JSON.stringify(parts);
}
