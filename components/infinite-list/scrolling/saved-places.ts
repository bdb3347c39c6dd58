import { traffic } from '../../../core/fetch/shared-traffic.js';

const STORAGE_KEY = 'sluice-list-places';

/** How many places a tab keeps: about as many as its history has entries. */
const MAX_PLACES = 50;

/** Where a reader was. It holds nothing of an item but a hash of its key. */
export interface Place {
  /** Items from the list's beginning, which for `anchor="end"` is its last item. */
  depth: number;
  keyHash: number;
  /** Pixels of the row that were scrolled out of view. */
  inset: number;
}

type SavedEntry = [id: number, place: Place, timeOrigin: number];

/** Whether this document has saved a place, to which its router could bring the reader back. */
let hasSaved = false;

/** The place saved under a name, if the reader has come back to it. */
export function findPlace(id: () => number): Place | undefined {
  forgetAtReset();
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isNewVisit = load?.type === 'navigate';
  // Opening the storage blocks for a moment, which a first paint need not wait for.
  if (isNewVisit && !hasSaved) return undefined;
  const wanted = id();
  const [, place, timeOrigin] = read().find(([saved]) => saved === wanted) ?? [];
  const returned = timeOrigin === performance.timeOrigin || !isNewVisit;
  return returned && Number.isInteger(place?.depth) && Number.isFinite(place!.inset)
    ? place
    : undefined;
}

/** Saves a place under a name or, without one, forgets the name. */
export function savePlace(id: number, place?: Place): void {
  forgetAtReset();
  hasSaved = true;
  const places = read().filter(([saved]) => saved !== id);
  if (place) places.push([id, place, performance.timeOrigin]);
  write(places.slice(-MAX_PLACES));
}

/** One user's places mean nothing to the next, in lists that have left the page too. */
function forgetAtReset(): void {
  traffic.session.addEventListener('abort', forgetAll);
}

function forgetAll(): void {
  write([]);
}

// Storage may be forbidden, full or overwritten. The reader then starts at the beginning.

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
