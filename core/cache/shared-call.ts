import type { Clock } from '../clock.js';
import { copies, discard, watchBody, type BodyEnd } from '../http/body.js';
import { onAbort } from '../on-abort.js';

interface Caller<V> {
  resolve(value: V): void;
  reject(reason: unknown): void;
}

/**
 * One piece of work for any number of callers. It is aborted only when all of them have left,
 * which for a `Response` they can still do while its body arrives.
 */
export class SharedCall<V> {
  readonly #controller = new AbortController();
  /** Those still interested, by signal. The lists are emptied when the work settles. */
  readonly #callers = new Map<AbortSignal | undefined, Caller<V>[]>();
  #unwatch: (() => void)[] | undefined = [];

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Waits for the outcome. `signal` must not have aborted yet. */
  join(signal?: AbortSignal): Promise<V> {
    return new Promise((resolve, reject) => this.hold(signal).push({ resolve, reject }));
  }

  /** Keeps the work from being aborted until `signal` is. */
  hold(signal: AbortSignal | undefined): Caller<V>[] {
    let callers = this.#callers.get(signal);
    if (!callers) {
      this.#callers.set(signal, (callers = []));
      if (signal) this.#unwatch?.push(onAbort(signal, () => this.#leave(signal)));
    }
    return callers;
  }

  /** Passes the work's outcome on, with a `Response` of their own for each caller. */
  settleWith(outcome: Promise<V>, clock: Clock): void {
    outcome.then((value) => this.#resolve(value, clock)).catch((reason) => this.#reject(reason));
  }

  /** Rejects every caller, and aborts the work. */
  abort(reason: unknown): void {
    this.#reject(reason);
    this.#controller.abort(reason);
  }

  #resolve(value: V, clock: Clock): void {
    const count = [...this.#callers.values()].reduce((sum, { length }) => sum + length, 0);
    if (!count) return discard(value);
    let values: V[] | undefined;
    if (value instanceof Response) {
      if (this.#unwatch?.length) void this.#releaseAfter(watchBody(value, clock));
      else this.#release();
      values = copies(value, count) as V[];
    } else {
      this.#release();
    }
    this.#take().forEach((caller, index) => caller.resolve(values?.[index] ?? value));
  }

  #reject(reason: unknown): void {
    this.#release();
    for (const caller of this.#take()) caller.reject(reason);
  }

  #leave(signal: AbortSignal): void {
    for (const caller of this.#callers.get(signal)!) caller.reject(signal.reason);
    this.#callers.delete(signal);
    if (!this.#callers.size) this.abort(signal.reason);
  }

  #take(): Caller<V>[] {
    return [...this.#callers.values()].flatMap((callers) => callers.splice(0));
  }

  /** A body that outlasts the watch stays linked to the signals: nothing else could end it. */
  async #releaseAfter(end: Promise<BodyEnd>): Promise<void> {
    if ((await end) !== 'unfinished') this.#release();
  }

  #release(): void {
    this.#unwatch?.forEach((unwatch) => unwatch());
    this.#unwatch = undefined;
  }
}
