import { parseUrl } from '../../core/http/url.js';
import { findLinks, type Direction } from './find-links.js';
import { withoutFragment } from './urls.js';

export type { Direction };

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

/** Finds the items and links in and around a container. `url` is where its document came from. */
export function readPage(container: Element, url: string, selectors: Selectors): Page {
  const { ownerDocument } = container;
  const base = ownerDocument === document ? document.baseURI : baseOf(ownerDocument, url);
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

/** The `baseURI` of a parsed document is that of the page which parsed it, so it is of no use. */
function baseOf(parsed: Document, url: string): string {
  const written = parsed.querySelector('base[href]')?.getAttribute('href') ?? '';
  return parseUrl(written, url)?.href ?? url;
}

/** The outermost matches, so that `li` does not also find the lists inside an item. */
export function findItems(container: Element, selectors: Selectors): Element[] {
  const { itemSelector, nextSelector, prevSelector } = selectors;
  if (!itemSelector) return [];
  const slotted = [...container.querySelectorAll(':scope > [slot]')];
  // A table may give its next link a row of its own.
  const linkRows = new Set<Element>();
  for (const link of container.querySelectorAll(`${nextSelector}, ${prevSelector}`)) {
    const text = link.textContent.trim();
    for (let box = link; box !== container; box = box.parentElement!)
      if (box.matches(itemSelector) && box.textContent.trim() === text) linkRows.add(box);
  }

  const items: Element[] = [];
  for (const match of container.querySelectorAll(itemSelector)) {
    if (items.at(-1)?.contains(match) || slotted.some((child) => child.contains(match))) continue;
    if (!linkRows.has(match)) items.push(match);
  }
  return items;
}
