import type { KeyReader } from './collection.js';

/** How many removals outlast the requests in flight, for a server that applies them late. */
const MAX_REMOVALS = 2000;

/** Local edits that a response may not reflect yet. They are applied to each page that arrives. */
export class PendingEdits<T> {
  readonly #keyOf: KeyReader;
  readonly #isLoading: () => boolean;
  readonly #updated = new Map<string, T>();
  readonly #removed = new Set<string>();

  /** While `isLoading`, no edit is dropped, since the response may be older than all of them. */
  constructor(keyOf: KeyReader, isLoading: () => boolean) {
    this.#keyOf = keyOf;
    this.#isLoading = isLoading;
  }

  update(item: T): void {
    const key = this.#keyOf(item);
    if (key !== undefined && this.#isLoading()) this.#updated.set(key, item);
  }

  remove(key: string): void {
    const removed = this.#removed.add(key);
    if (this.#isLoading()) return;
    while (removed.size > MAX_REMOVALS) removed.delete(removed.keys().next().value!);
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
