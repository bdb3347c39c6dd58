/** A limit on requests in flight that several lanes may share. Blocked lanes take turns. */
export class Slots {
  limit: number;
  #taken = 0;
  readonly #blocked = new Set<() => void>();

  constructor(limit = Infinity) {
    this.limit = limit;
  }

  get idle(): boolean {
    return !this.#taken;
  }

  /** 0 if a slot is free. Otherwise `Infinity`, and `wake` is called when one is. */
  delay(wake: () => void): number {
    if (this.#taken < this.limit) return 0;
    this.#blocked.add(wake);
    return Infinity;
  }

  take(): void {
    this.#taken++;
  }

  free(): void {
    this.#taken--;
    // Later, so that a refused request is back at its place before the slot is given away.
    if (this.#blocked.size) queueMicrotask(this.#wakeBlocked);
  }

  readonly #wakeBlocked = (): void => {
    for (const wake of this.#blocked) {
      if (this.#taken >= this.limit) return;
      this.#blocked.delete(wake);
      wake();
    }
  };
}
