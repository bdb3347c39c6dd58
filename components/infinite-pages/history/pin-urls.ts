import { elementsIn, rebaseUrls } from '../urls.js';

/** These have loaded already, and would load again if their URL were written. */
const LOADED = 'script, link[rel~=stylesheet], embed, iframe:not([loading=lazy])';

/**
 * Keeps the page's relative URLs right when its address changes, as from `/blog/` to
 * `/blog/page/2/`. Adding a `<base>` would be less work, but would send `#top` to another page.
 */
export function pinUrls(host: Element, newAddress: string): void {
  const base = document.querySelector<HTMLBaseElement>('base[href]');
  if (base) return base.setAttribute('href', document.baseURI);
  const { baseURI } = document;
  // Only a link such as `?sort=price` depends on the query, and it replaces the whole of it.
  if (new URL(newAddress).pathname === location.pathname) return;
  for (const root of new Set([document, host.getRootNode() as ParentNode]))
    for (const element of [...root.children].flatMap(elementsIn)) {
      const hasStarted = element instanceof HTMLMediaElement && element.readyState > 0;
      if (!hasStarted && !element.matches(LOADED)) rebaseUrls(element, baseURI, newAddress);
    }
}
