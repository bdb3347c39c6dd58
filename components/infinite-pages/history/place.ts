import { withoutFragment } from '../urls.js';

const STATE_KEY = 'sluicePages';

/** Where a reader was. It is kept in the state of a history entry. */
export interface Place {
  /** The entry's address. Whoever adds an entry may copy the state of the one before. */
  address: string;
  /** The page in view, and the addresses of the pages before it. */
  url: string;
  trail: string[];
  /** One of that page's items, and its distance from the top of the viewport in pixels. */
  index: number;
  top: number;
  /** How many of the pages before and after it were in view too. */
  prev: number;
  next: number;
}

/** The place that was saved in the current history entry, if any. */
export function readPlace(): Place | undefined {
  const place = (history.state as Record<string, Place | undefined> | null)?.[STATE_KEY];
  return place?.address === withoutFragment(location.href) ? place : undefined;
}

/** Gives the current history entry an address and a place, beside whatever a router keeps there. */
export function writePlace(href: string, place: Omit<Place, 'address'>): void {
  const state: unknown = history.state ?? {};
  const entry = { [STATE_KEY]: { ...place, address: withoutFragment(href) } };
  const hasRoom = Object.getPrototypeOf(state) === Object.prototype;
  history.replaceState(hasRoom ? { ...(state as object), ...entry } : state, '', href);
}
