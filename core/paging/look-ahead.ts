import type { LoadOptions, Page, PageLoader, Position } from './types.js';

/** Both must be as foreseen: after a long page, a foreseen offset belongs to another number. */
const nameOf = ({ page, offset }: Position): string => `${page} ${offset}`;

/** Requests numbered pages before their turn, so that a far row costs few round trips. */
export class LookAhead<T> {
  readonly #load: PageLoader<T>;
  readonly #early = new Map<string, Promise<Page<T> | undefined>>();

  constructor(load: PageLoader<T>) {
    this.#load = load;
  }

  /** Loads a page, and starts on the `following` ones, each expected to hold `stride` items. */
  async load(
    position: Position,
    options: LoadOptions,
    following: number,
    stride: number,
  ): Promise<Page<T>> {
    const early = this.#early.get(nameOf(position));
    // After a page of another length, every offset that was foreseen is wrong.
    if (early) this.#early.delete(nameOf(position));
    else this.#early.clear();
    const wanted = early ?? this.#load(position, options);
    for (let step = 1; step <= following; step++) {
      const offset = position.offset + step * stride;
      const later = { ...position, page: position.page + step, offset };
      if (this.#early.has(nameOf(later))) continue;
      const page = this.#load(later, options);
      // A failure counts only in the page's own turn, when it is asked for again.
      this.#early.set(
        nameOf(later),
        page.catch(() => undefined),
      );
    }
    return (await wanted) ?? this.#load(position, options);
  }

  clear(): void {
    this.#early.clear();
  }
}
