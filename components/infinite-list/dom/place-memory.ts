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

type Saved = [name: number, place: Place, documentBirth: number];

/** Whether this document has saved a place, to which its router could bring the reader back. */
let hasSaved = false;

/** FNV-1a. */
export function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let n = 0; n < text.length; n++) sum = Math.imul(sum ^ text.charCodeAt(n), 0x01000193);
  return sum;
}

/** Remembers a list's place for its entry in the tab's history, for Back, Forward and reload. */
export class PlaceMemory {
  readonly #host: Element;
  #last?: { name: number; visit: string };

  constructor(host: Element) {
    this.#host = host;
  }

  /** The place saved for this list and `query`, if the reader has come back to it. */
  recall(query: string): Place | undefined {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const isNewVisit = load?.type === 'navigate';
    // Opening the storage blocks for a moment, which a first paint need not wait for.
    if (isNewVisit && !hasSaved) return undefined;
    const name = this.#name(query);
    const [, place, birth] = read().find(([saved]) => saved === name) ?? [];
    const returned = birth === performance.timeOrigin || !isNewVisit;
    return returned && Number.isInteger(place?.depth) && Number.isFinite(place!.inset)
      ? place
      : undefined;
  }

  /** Without a place, as at the list's beginning, there is nothing to return to. */
  save(query: string, place: Place | undefined): void {
    if (!place && !this.#last) return;
    const name = this.#name(query);
    write(name, place);
    this.#last = place && { name, visit: currentVisit() };
  }

  /** A list that is removed while the reader stays on the page is not being left for later. */
  leave(): void {
    if (this.#last?.visit === currentVisit()) write(this.#last.name, undefined);
    this.#last = undefined;
  }

  #name(query: string): number {
    const host = this.#host;
    const siblings = (host.getRootNode() as ParentNode).querySelectorAll(host.localName);
    return hash([currentVisit(), host.id || [...siblings].indexOf(host), query].join());
  }
}

function currentVisit(): string {
  const { navigation } = window as { navigation?: { currentEntry: { key: string } | null } };
  return `${navigation?.currentEntry?.key}${location.href}`;
}

// Storage may be forbidden, full or overwritten. The reader then starts at the beginning.

function read(): Saved[] {
  try {
    return (JSON.parse(sessionStorage.getItem(STORAGE_KEY)!) as Saved[]).filter(Array.isArray);
  } catch {
    return [];
  }
}

function write(name: number, place: Place | undefined): void {
  const places = read().filter(([saved]) => saved !== name);
  hasSaved = true;
  if (place) places.push([name, place, performance.timeOrigin]);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(places.slice(-MAX_PLACES)));
  } catch {
    // As above.
  }
}
