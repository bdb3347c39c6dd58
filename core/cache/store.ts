import type { Clock } from '../timing/clock.js';
import { LinkedList, type Linked } from '../queue/linked-list.js';

/** A value as the cache holds it. */
export interface Kept {
  /** Gives a reader its value. */
  read: () => unknown;
  bytes: number;
}

interface Entry extends Kept, Linked<Entry> {
  key: string;
  now: number;
  date: number;
  /** The age at which nobody may have it any more, in milliseconds. */
  lifetime: number;
}

/** How often a write also looks for expired entries that nobody has asked for. */
const SWEEP_INTERVAL_MS = 10_000;

/** A map bounded in entries and bytes, which drops the expired and the least recently used. */
export class Store {
  readonly #entries = new Map<string, Entry>();
  readonly #byUse = new LinkedList<Entry>();
  readonly #maxEntries: number;
  readonly maxBytes: number;
  readonly #clock: Clock;
  #bytes = 0;
  #sweptAt = -Infinity;

  constructor(maxEntries: number, maxBytes: number, clock: Clock) {
    this.#maxEntries = maxEntries;
    this.maxBytes = maxBytes;
    this.#clock = clock;
  }

  get size(): number {
    return this.#entries.size;
  }

  keys(): Iterable<string> {
    return this.#entries.keys();
  }

  /** The entry, if it is younger than `maxAge` ms. */
  get(key: string, maxAge: number): Kept | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    if (this.#liveAge(entry) >= maxAge) return undefined;
    this.#byUse.remove(entry);
    this.#byUse.push(entry);
    return entry;
  }

  set(key: string, { read, bytes }: Kept, lifetime: number): void {
    this.delete(key);
    if (bytes > this.maxBytes || !lifetime) return;
    const now = this.#clock.now();
    if (now - this.#sweptAt > SWEEP_INTERVAL_MS) {
      this.#sweptAt = now;
      this.#entries.forEach((entry) => this.#liveAge(entry));
    }
    const date = this.#clock.date();
    const entry = { read, bytes, key, now, date, lifetime, previous: undefined, next: undefined };
    this.#entries.set(key, entry);
    this.#byUse.push(entry);
    this.#bytes += bytes;
    while (this.size > this.#maxEntries || this.#bytes > this.maxBytes) {
      this.delete(this.#byUse.first!.key);
    }
  }

  delete(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    this.#byUse.remove(entry);
    this.#bytes -= entry.bytes;
  }

  /** The entry's age. An expired one is deleted, and is infinitely old. */
  #liveAge({ key, now, date, lifetime }: Entry): number {
    // `performance.now()` may stop during sleep, and `Date.now()` can be set back, so take the
    // greater age.
    const age = Math.max(this.#clock.now() - now, this.#clock.date() - date);
    if (age < lifetime) return age;
    this.delete(key);
    return Infinity;
  }
}
