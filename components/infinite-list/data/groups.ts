import { pathReader } from '../../../core/paging/read-path.js';
import { toText } from '../../template/format.js';
import type { ListGroup, Range } from '../types.js';
import type { Collection } from './collection.js';

export const GROUP_PREFIX = 'group:';

/** The search for a group's first item caches its result at every multiple of this index. */
const BOOKMARK_INTERVAL = 1024;

/** The part of a group that is in the rendered range. */
export interface Run<T = unknown> {
  group: ListGroup<T>;
  start: number;
  end: number;
  /** Whether the group is known to begin at `start`. If not, its heading is drawn as an overlay. */
  isBeginning: boolean;
}

/** Finds groups of consecutive items with the same value at a path, reading as few as it can. */
export class Groups<T> {
  readonly #read: (item: unknown) => unknown;
  /** Maps an index to the start of its group, so that a long group is searched only once. */
  readonly #bookmarks = new Map<number, number>();
  #last = new Map<string, ListGroup<T>>();

  constructor(path: string) {
    this.#read = pathReader(path);
  }

  /** Call this when the items have changed. */
  forget(): void {
    this.#bookmarks.clear();
    this.#last.clear();
  }

  /**
   * Returns the runs in a range. A group that was also in the previous range keeps its identity.
   */
  within(items: Collection<T>, [start, end]: Range): Run<T>[] {
    const runs: Run<T>[] = [];
    const groups = new Map<string, ListGroup<T>>();
    for (let index = start; index < end; index++) {
      if (!items.has(index)) continue;
      if (index > start && this.#continues(items, index)) {
        runs.at(-1)!.end++;
        continue;
      }
      const first = this.#firstOfRun(items, index);
      const item = items.at(first) as T;
      const value = this.#read(item);
      let key = GROUP_PREFIX + toText(value);
      if (groups.has(key)) key += `#${first}`;
      const old = this.#last.get(key);
      const group = old?.index === first ? old : { index: first, key, item, value };
      groups.set(key, group);
      const isBeginning = first === index && (index === 0 || items.has(index - 1));
      runs.push({ group, start: index, end: index + 1, isBeginning });
    }
    this.#last = groups;
    return runs;
  }

  /** Returns the first index of every group but the first. This reads all the items. */
  breaks(items: Collection<T>): number[] {
    const breaks = [];
    for (let index = 1; items.has(index); index++)
      if (!this.#continues(items, index)) breaks.push(index);
    return breaks;
  }

  #continues(items: Collection<T>, index: number): boolean {
    return items.has(index - 1) && this.#textAt(items, index - 1) === this.#textAt(items, index);
  }

  /** Values are compared as text, so that equal dates are equal. */
  #textAt(items: Collection<T>, index: number): string {
    return toText(this.#read(items.at(index)));
  }

  #firstOfRun(items: Collection<T>, index: number): number {
    const text = this.#textAt(items, index);
    const passed = [];
    let first = index;
    while (items.has(first - 1) && this.#textAt(items, first - 1) === text) {
      if (--first % BOOKMARK_INTERVAL) continue;
      passed.push(first);
      first = this.#bookmarks.get(first) ?? first;
    }
    for (const bookmark of passed) this.#bookmarks.set(bookmark, first);
    return first;
  }
}
