import type { KeyReader } from './collection.js';

/** How many edits of each kind are remembered. Only recent ones can be overtaken by a page. */
const MAX_EDITS = 2000;

/** Edits to rows that a later page may still hold as they were before. */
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

  /** Call this once no request is older than the updates. The server's values are newer then. */
  forgetUpdates(): void {
    this.#updated.clear();
  }

  /** A page as it is after the edits. */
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
