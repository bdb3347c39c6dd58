import type { Feed } from '../data/feed.js';
import type { ScrollTarget } from '../geometry/geometry.js';
import type { Destination } from './scroll-navigator.js';
import { findPlace, savePlace, type Place } from './saved-places.js';

/** How far from its saved index to search for a row, in case the list has changed. */
const SEARCH_DISTANCE = 50;

/** An entry in the tab's history. Its `key` is known only where there is a Navigation API. */
type HistoryEntry = { key: string | undefined; url: string };

/**
 * Saves a list's scroll position for each history entry, and restores it on Back, Forward and
 * reload.
 */
export class ScrollRestorer<T> {
  readonly #host: Element & { anchor: string };
  readonly #feed: Feed<T>;
  #query?: string;
  /** The history entry in which the list last recorded a place or received its query. */
  #entry?: HistoryEntry;
  #place?: Place;
  #saved?: { id: number; entry: HistoryEntry; place: Place };

  constructor(host: Element & { anchor: string }, feed: Feed<T>) {
    this.#host = host;
    this.#feed = feed;
  }

  /** Sets the list's query. Returns the saved destination if the user has come back to it. */
  setQuery(query: string): Destination<T> | undefined {
    const [last, entry] = [this.#entry, currentHistoryEntry()];
    const hasLeftEntry = !last || (last.key ?? last.url) !== (entry.key ?? entry.url);
    if (hasLeftEntry) this.save(true);
    this.#query = query;
    this.#entry = entry;
    this.#place = this.#saved = undefined;
    const place = findPlace(() => this.#storageId());
    return place && (hasLeftEntry || !this.#feed.hasItems)
      ? this.#destinationFor(place)
      : undefined;
  }

  /** Records the current place in memory. At the list's beginning there is nothing to restore. */
  record(target: ScrollTarget | undefined): void {
    const { length } = this.#feed.items;
    this.#entry = currentHistoryEntry();
    this.#place = undefined;
    if (!target || !length) return;
    const index = Math.min(target.index, length - 1);
    this.#place = {
      depth: this.#depthOf(index),
      inset: target.inset,
      keyHash: this.#hashAt(index),
    };
  }

  /** Writes the recorded place to storage, if it has changed or the user may be `leaving`. */
  save(leaving: boolean): void {
    const [place, saved] = [this.#place, this.#saved];
    if (this.#query === undefined || !(place || saved)) return;
    if (!leaving && JSON.stringify(place) === JSON.stringify(saved?.place)) return;
    const id = this.#storageId();
    this.#saved = place && { id, entry: this.#entry!, place };
    savePlace(id, place);
  }

  /** Call this on disconnection. If the user has not navigated away, the place is discarded. */
  leave(): void {
    const saved = this.#saved;
    if (saved && describe(saved.entry) === describe(currentHistoryEntry())) savePlace(saved.id);
    this.#place = this.#saved = undefined;
  }

  #storageId(): number {
    const host = this.#host;
    const siblings = (host.getRootNode() as ParentNode).querySelectorAll(host.localName);
    const list = host.id || [...siblings].indexOf(host);
    return hash([describe(this.#entry!), list, this.#query].join());
  }

  /** Converts an index to a depth (see `Place`), or a depth to an index. */
  #depthOf(index: number): number {
    return this.#host.anchor === 'end' ? this.#feed.items.length - 1 - index : index;
  }

  #hashAt(index: number): number {
    const { items } = this.#feed;
    return hash(items.keyOf(items.at(index)) ?? '');
  }

  #destinationFor({ depth, keyHash, inset }: Place): Destination<T> {
    const feed = this.#feed;
    const find = (): number | undefined => {
      const expected = this.#depthOf(depth);
      for (let distance = 0; distance <= SEARCH_DISTANCE; distance++)
        for (const index of [expected + distance, expected - distance])
          if (feed.items.has(index) && this.#hashAt(index) === keyHash) return index;
      return undefined;
    };
    return {
      target: () => ({ index: Math.max(0, find() ?? this.#depthOf(depth)), align: 0, inset }),
      reach: (layout) => {
        if (feed.items.length <= depth) return depth + 1;
        const index = find();
        if (index === undefined) return depth + SEARCH_DISTANCE;
        const [start, end] = layout.range();
        return this.#host.anchor === 'end' ? 0 : index + end - start;
      },
    };
  }
}

function currentHistoryEntry(): HistoryEntry {
  const { navigation } = window as { navigation?: { currentEntry: { key: string } | null } };
  return { key: navigation?.currentEntry?.key, url: location.href };
}

function describe({ key, url }: HistoryEntry): string {
  return `${key}${url}`;
}

/** FNV-1a. */
function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let n = 0; n < text.length; n++) sum = Math.imul(sum ^ text.charCodeAt(n), 0x01000193);
  return sum;
}
