import type { Collection } from '../data/collection.js';
import { GROUP_PREFIX, type Run } from '../data/groups.js';

/**
 * Presents server-rendered rows and headings as a collection of items. They get the same cells as
 * the list's own rows will, so nothing moves when those replace them.
 */
export class ServerRows implements Collection<never> {
  readonly isSparse = false;
  readonly runs: Run<never>[] = [];
  readonly #keys: string[] = [];

  constructor(keys: readonly string[]) {
    for (const key of keys) {
      const index = this.#keys.length;
      if (key.startsWith(GROUP_PREFIX)) {
        const group = { index, key, item: undefined as never, value: undefined };
        this.runs.push({ group, start: index, end: index, isBeginning: true });
      } else {
        this.#keys.push(key);
        if (this.runs.length) this.runs.at(-1)!.end++;
      }
    }
  }

  get length(): number {
    return this.#keys.length;
  }

  /** Each item is just its key. */
  readonly keyOf = (item: unknown): string => item as string;

  has(index: number): boolean {
    return index in this.#keys;
  }

  at(index: number): never {
    return this.#keys[index] as never;
  }
}
