import { traffic } from '../../../core/fetch/shared-traffic.js';
import { navigationTiming } from '../../dom/navigation-timing.js';

const STORAGE_KEY = 'sluice-list-places';

/** How many places a tab keeps: about as many as its history has entries. */
const MAX_PLACES = 50;

/** A saved scroll position. It holds no item data, only a hash of the item's key. */
export interface Place {
  /** Items from the list's beginning, which for `anchor="end"` is its last item. */
  depth: number;
  keyHash: number;
  /** Pixels of the row that were scrolled out of view. */
  inset: number;
}

type SavedEntry = [id: number, place: Place, timeOrigin: number];

/** Whether this document has saved a place, which a client-side router could return to. */
let hasSaved = false;

/** Returns the place saved under an id, if the user got here by Back, Forward or reload. */
export function findPlace(id: () => number): Place | undefined {
  forgetAtReset();
  const isNewVisit = navigationTiming()?.type === 'navigate';
  // The first use of `sessionStorage` blocks, so avoid it when there can be nothing to restore.
  if (isNewVisit && !hasSaved) return undefined;
  const wanted = id();
  const [, place, timeOrigin] = read().find(([saved]) => saved === wanted) ?? [];
  const returned = timeOrigin === performance.timeOrigin || !isNewVisit;
  return returned && Number.isInteger(place?.depth) && Number.isFinite(place!.inset)
    ? place
    : undefined;
}

/** Saves a place under an id. Without a place, it deletes the saved one. */
export function savePlace(id: number, place?: Place): void {
  forgetAtReset();
  hasSaved = true;
  const places = read().filter(([saved]) => saved !== id);
  if (place) places.push([id, place, performance.timeOrigin]);
  write(places.slice(-MAX_PLACES));
}

/** Clears all saved places at sign-out, including those of lists that are no longer on the page. */
function forgetAtReset(): void {
  traffic.session.addEventListener('abort', forgetAll);
}

function forgetAll(): void {
  write([]);
}

// Storage may be blocked, full or corrupt. The list then starts at its beginning.

function read(): SavedEntry[] {
  try {
    return (JSON.parse(sessionStorage.getItem(STORAGE_KEY)!) as SavedEntry[]).filter(Array.isArray);
  } catch {
    return [];
  }
}

function write(places: SavedEntry[]): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(places));
  } catch {
    // As above.
  }
}
