import { parseUrl, withoutFragment } from './urls.js';

/** Which neighbour of a page: the one after it, or the one before. */
export type Direction = 'next' | 'prev';

export const DIRECTIONS = ['next', 'prev'] as const;

/** One page of a site, whether the browser opened it or the tag fetched it. */
export interface Page {
  /** Its address after any redirects, without a fragment. */
  url: string;
  /** What its relative URLs are relative to. */
  base: string;
  title: string;
  /** The tag's own element in that page, or the body of a page that has none. */
  container: Element;
  items: Element[];
  /** Its links to each neighbour. A page may have them above its items as well as below. */
  links: Record<Direction, Element[]>;
  /** Where those links lead. */
  neighbours: Record<Direction, string | undefined>;
}

/** The settings that say where a page's parts are. */
export interface Selectors {
  itemSelector: string | undefined;
  nextSelector: string;
  prevSelector: string;
}

export const defaultLinkSelector = (direction: Direction): string => `a[rel~=${direction}]`;

/** Finds the items and links in and around a container. `url` is where its document came from. */
export function readPage(container: Element, url: string, selectors: Selectors): Page {
  const { ownerDocument } = container;
  // The `baseURI` of a parsed document is that of the page which parsed it.
  const written = ownerDocument.querySelector('base[href]')?.getAttribute('href') ?? '';
  const base =
    ownerDocument === document ? document.baseURI : (parseUrl(written, url)?.href ?? url);
  const next = findLinks(container, 'next', selectors.nextSelector, base);
  const prev = findLinks(container, 'prev', selectors.prevSelector, base);
  return {
    url: withoutFragment(url),
    base,
    title: ownerDocument.title,
    container,
    items: findItems(container, selectors),
    links: { next: next.links, prev: prev.links },
    neighbours: { next: next.url, prev: prev.url },
  };
}

/** The outermost matches, so that `li` does not also find the lists inside an item. */
export function findItems(container: Element, selectors: Selectors): Element[] {
  const { itemSelector, nextSelector, prevSelector } = selectors;
  const items: Element[] = [];
  for (const match of itemSelector ? container.querySelectorAll(itemSelector) : []) {
    if (items.at(-1)?.contains(match) || match.closest('[slot]')?.parentNode === container)
      continue;
    // A table may give its next link a row of its own.
    const link = match.querySelector(`${nextSelector}, ${prevSelector}`);
    if (link?.textContent.trim() !== match.textContent.trim()) items.push(match);
  }
  return items;
}

/** Links inside the container come first in deciding where the neighbour is. */
function findLinks(
  container: Element,
  direction: Direction,
  selector: string,
  base: string,
): { links: Element[]; url: string | undefined } {
  const root = container.getRootNode() as ParentNode;
  const matches = [...container.querySelectorAll(selector), ...root.querySelectorAll(selector)];
  if (selector === defaultLinkSelector(direction))
    matches.push(...root.querySelectorAll(`link[rel~=${direction}]`));

  const targets = new Map<Element, string>();
  for (const match of matches) {
    const link = match.closest('[href]') ?? match.querySelector('[href]');
    const href = link?.getAttribute('href')!.trim();
    // This is how sites disable the link on their last page.
    if (!link || !href || /^(#|javascript:)/i.test(href)) continue;
    const owner = link.closest(container.localName);
    const url = parseUrl(href, base)?.href;
    if (url && (!owner || owner === container)) targets.set(link, withoutFragment(url));
  }
  const [url] = targets.values();
  return { links: [...targets.keys()].filter((link) => targets.get(link) === url), url };
}
