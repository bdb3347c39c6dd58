import { systemClock } from '../../core/timing/clock.js';

/** The reasons why a button is busy: its interval, the promises it awaits, and a navigation. */
export class Hold {
  readonly #onChange: () => void;
  readonly #work = new Set<unknown>();
  /** Set while the interval runs. */
  #stopInterval?: () => void;
  /** The activation has failed, so the rest of the interval does not keep the button busy. */
  #failed = false;
  #navigating = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get busy(): boolean {
    return (this.inInterval && !this.#failed) || this.waiting;
  }

  /** Whether the last activation was less than an interval ago, even if it has failed since. */
  get inInterval(): boolean {
    return !!this.#stopInterval;
  }

  get waiting(): boolean {
    return this.#work.size > 0 || this.#navigating;
  }

  start(interval: number): void {
    this.#stopInterval?.();
    this.#stopInterval = interval
      ? systemClock.after(interval, () => this.#endInterval())
      : undefined;
    this.#failed = false;
    this.#onChange();
  }

  /** Holds until `promise` settles, and passes a rejection on. */
  async waitUntil(promise: unknown): Promise<void> {
    const work = Promise.resolve(promise);
    this.#work.add(work);
    this.#onChange();
    try {
      await work;
    } catch (error) {
      if (this.#work.has(work)) this.fail();
      throw error;
    } finally {
      this.#work.delete(work);
      this.#onChange();
    }
  }

  setNavigating(navigating: boolean): void {
    this.#navigating = navigating;
    this.#onChange();
  }

  /** Lets the reader try again without waiting for the interval to end. */
  fail(): void {
    this.#failed = true;
    this.#onChange();
  }

  release(): void {
    this.#work.clear();
    this.#navigating = false;
    this.#endInterval();
  }

  #endInterval(): void {
    this.#stopInterval?.();
    this.#stopInterval = undefined;
    this.#onChange();
  }
}
