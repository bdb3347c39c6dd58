import type { KeyReader } from './collection.js';

/** How many edits of each kind are kept. Only a recent edit can be missing from a response. */
const MAX_EDITS = 2000;

/** Local edits that a response may not reflect yet. They are applied to each page that arrives. */
export class PendingEdits<T> {
  readonly #keyOf: KeyReader;
  readonly #updated = new Map<string, T>();
  readonly #removed = new Set<string>();

  constructor(keyOf: KeyReader) {
    this.#keyOf = keyOf;
  }

  update(item: T): void {
    const key = this.#keyOf(item);
    if (key !== undefined) dropOldest(this.#updated.set(key, item));
  }

  remove(key: string): void {
    dropOldest(this.#removed.add(key));
  }

  /** Takes back the removal of an item that has been added again. */
  restore(item: T): void {
    this.#removed.delete(this.#keyOf(item)!);
  }

  /**
   * Call this when no request in flight predates the updates. Later responses then take priority.
   */
  forgetUpdates(): void {
    this.#updated.clear();
  }

  /** Returns the page with the edits applied. */
  apply(page: readonly T[]): readonly T[] {
    if (!this.#updated.size && !this.#removed.size) return page;
    return page
      .filter((item) => !this.#removed.has(this.#keyOf(item)!))
      .map((item) => this.#updated.get(this.#keyOf(item)!) ?? item);
  }
}

function dropOldest(edits: Map<string, unknown> | Set<string>): void {
  if (edits.size > MAX_EDITS) edits.delete(edits.keys().next().value!);
}
