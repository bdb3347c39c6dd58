import type { LoadOptions, Page, PageLoader, Position } from './types.js';

/** Requests numbered pages before their turn, so that a far row costs few round trips. */
export class LookAhead<T> {
  readonly #load: PageLoader<T>;
  readonly #early = new Map<number, Promise<Page<T> | undefined>>();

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
    const early = this.#early.get(position.offset);
    // After a short page, every offset that was foreseen is wrong.
    if (early) this.#early.delete(position.offset);
    else this.#early.clear();
    const wanted = early ?? this.#load(position, options);
    for (let step = 1; step <= following; step++) {
      const offset = position.offset + step * stride;
      if (this.#early.has(offset)) continue;
      const page = this.#load({ ...position, page: position.page + step, offset }, options);
      // A failure counts only in the page's own turn, when it is asked for again.
      this.#early.set(
        offset,
        page.catch(() => undefined),
      );
    }
    return (await wanted) ?? this.#load(position, options);
  }

  clear(): void {
    this.#early.clear();
  }
}
