import { findById } from '../dom/find-by-id.js';
import type { Setting } from '../base/settings.js';

/** `window`, an id, or from code the window or an element. */
export type ScrollTarget = string | Element | Window;

export function scrollTarget(): Setting<ScrollTarget | undefined> {
  return {
    fallback: undefined,
    accepts: '"window" or the id of an element',
    read(value) {
      if (value instanceof Element || value === window) return value as ScrollTarget;
      if (typeof value !== 'string') return undefined;
      const text = value.trim();
      return /^window$/i.test(text) ? 'window' : text.replace(/^#/, '');
    },
  };
}

/** The element whose offsets `host` reports. Null while nothing has the id. */
export function findScroller(host: Element, target?: ScrollTarget): Element | null {
  const { body, documentElement, scrollingElement } = document;
  if (!target) return host;
  if (target === 'window' || target === window) return scrollingElement;
  const found = typeof target === 'string' ? findById(host, target) : (target as Element);
  // The body's overflow goes to the window, unless the root has its own.
  const isPage =
    found === documentElement ||
    (found === body && getComputedStyle(documentElement).overflow === 'visible');
  return isPage ? scrollingElement : found;
}

/** The parent of what `scroller` scrolls: the scroller itself, or for the page its body. */
export function contentOf(scroller: Element): Element {
  return (scroller === document.scrollingElement && document.body) || scroller;
}
