import { parseUrl } from '../../core/http/url.js';
import { withoutFragment } from './urls.js';

/** Which neighbour of a page: the one after it, or the one before. */
export type Direction = 'next' | 'prev';

export const defaultLinkSelector = (direction: Direction): string => `a[rel~=${direction}]`;

type LinksByTag = Map<Element, Element[]>;

/** One search of a root serves all the tags that start together. It is kept for a microtask. */
const searches = new WeakMap<Node, Map<string, LinksByTag>>();

/** A container's links to one neighbour, and where they lead. Those inside it decide first. */
export function findLinks(
  container: Element,
  direction: Direction,
  selector: string,
  base: string,
): { links: Element[]; url: string | undefined } {
  const inside = [...container.querySelectorAll(selector)];
  const targets = new Map<Element, string>();
  for (const match of [...inside, ...findOutside(container, direction, selector)]) {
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

function findOutside(container: Element, direction: Direction, selector: string): Element[] {
  const root = container.getRootNode() as ParentNode;
  const isDefault = selector === defaultLinkSelector(direction);
  const links = isDefault ? `${selector}, link[rel~=${direction}]` : selector;
  // Only tags with the same selector compete for a link.
  const attribute = `${direction}-selector`;
  const written = container.getAttribute(attribute);
  const tags =
    container.localName +
    (written === null ? `:not([${attribute}])` : `[${attribute}="${CSS.escape(written)}"]`);

  if (!searches.has(root)) {
    searches.set(root, new Map());
    queueMicrotask(() => searches.delete(root));
  }
  const results = searches.get(root)!;
  const key = `${tags}, ${links}`;
  if (!results.has(key)) results.set(key, shareOut(root, tags, links));
  return results.get(key)!.get(container) ?? [];
}

/** Gives each link to the tag that is nearest to it. */
function shareOut(root: ParentNode, tagSelector: string, linkSelector: string): LinksByTag {
  const tags = [...root.querySelectorAll(tagSelector)];
  const owners = new Map<Element, Element | undefined>();
  let passed = 0;
  for (const element of root.querySelectorAll(`${tagSelector}, ${linkSelector}`)) {
    if (element === tags[passed]) passed++;
    else owners.set(element, nearerOf(element, tags[passed - 1], tags[passed]));
  }

  const shares: LinksByTag = new Map(tags.map((tag) => [tag, []]));
  for (const link of owners.keys()) {
    // A `<link>` in the head is near none of them, so it goes with the `<a>` that it repeats.
    const repeated =
      link.localName === 'link' &&
      [...owners.keys()].find((other) => other.localName === 'a' && hrefOf(other) === hrefOf(link));
    shares.get(owners.get(repeated || link)!)?.push(link);
  }
  return shares;
}

const hrefOf = (link: Element): string => (link as HTMLAnchorElement).href;

/** Of the tags before and after a link, the one with which it shares the smaller ancestor. */
function nearerOf(link: Element, before?: Element, after?: Element): Element | undefined {
  if (!before || !after) return before ?? after;
  let box: Node = link;
  while (!box.contains(before) && !box.contains(after)) box = box.parentNode!;
  return box.contains(before) ? before : after;
}
