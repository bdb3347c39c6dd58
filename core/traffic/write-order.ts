/** Lets the writes to each URL go one at a time, in the order of their calls. */
export class WriteOrder {
  /** For each URL, what resolves when its latest write and all before it have ended. */
  readonly #tails = new Map<string, Promise<unknown>>();

  /** Calls `write` at once, with the turn that it must wait for, if any. */
  run<T>(url: string, write: (turn: Promise<unknown> | undefined) => Promise<T>): Promise<T> {
    const turn = this.#tails.get(url);
    const outcome = write(turn);
    // A write that is aborted while it waits ends early, and must not let the next one jump ahead.
    const tail = Promise.allSettled([turn, outcome]).then(() => {
      if (this.#tails.get(url) === tail) this.#tails.delete(url);
    });
    this.#tails.set(url, tail);
    return outcome;
  }
}
