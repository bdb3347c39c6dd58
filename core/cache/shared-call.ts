import type { Clock } from '../timing/clock.js';
import { afterBody, copies, discard, relay } from '../http/body.js';
import { onAbort } from '../async/on-abort.js';

interface Caller<V> {
  resolve(value: V): void;
  reject(reason: unknown): void;
}

/** The callers that came with one signal. */
interface CallerGroup<V> {
  readonly signal: AbortSignal | undefined;
  readonly waiting: Caller<V>[];
  /** Ends their bodies if they leave while others read on. */
  bodies?: AbortController;
}

/**
 * One piece of work for any number of callers. It is aborted only when all of them have left,
 * which for a `Response` they can still do while its body arrives.
 */
export class SharedCall<V> {
  readonly #controller = new AbortController();
  readonly #groups = new Map<AbortSignal | undefined, CallerGroup<V>>();
  #unwatch: (() => void)[] | undefined = [];

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Waits for the outcome. `signal` must not have aborted yet. */
  join(signal?: AbortSignal): Promise<V> {
    return new Promise((resolve, reject) => this.#group(signal).waiting.push({ resolve, reject }));
  }

  /** Counts in a caller who comes after the headers, and has been given this copy. */
  joinLate(copy: Response, signal: AbortSignal | undefined): Response {
    return this.#tie(copy, this.#group(signal));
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

  #group(signal: AbortSignal | undefined): CallerGroup<V> {
    const known = this.#groups.get(signal);
    if (known) return known;
    const group = { signal, waiting: [] };
    this.#groups.set(signal, group);
    if (signal) this.#unwatch?.push(watch(signal, this.#groups, this.#controller));
    return group;
  }

  #resolve(value: V, clock: Clock): void {
    const groups = [...this.#groups.values()];
    const count = groups.reduce((sum, { waiting }) => sum + waiting.length, 0);
    if (!count) return discard(value);
    const response = value instanceof Response ? value : undefined;
    // Until the body ends it stays linked to the signals: nothing else could stop it.
    if (response && this.#unwatch?.length) afterBody(response, clock, () => this.#release());
    else this.#release();
    const responses = response && copies(response, count);
    for (const group of groups) {
      for (const caller of group.waiting.splice(0)) {
        caller.resolve(responses ? (this.#tie(responses.pop()!, group) as V) : value);
      }
    }
  }

  /** A body of unknown length may never end, so a sharer must be able to end its own copy. */
  #tie(copy: Response, group: CallerGroup<V>): Response {
    if (!group.signal || this.#groups.size < 2 || copy.headers.has('content-length')) return copy;
    return relay(copy, (group.bodies ??= new AbortController()).signal);
  }

  #reject(reason: unknown): void {
    this.#release();
    for (const group of this.#groups.values()) dismiss(group, reason);
  }

  #release(): void {
    this.#unwatch?.forEach((unwatch) => unwatch());
    this.#unwatch = undefined;
  }
}

/**
 * Lets a party leave when its signal aborts, and aborts the work after the last one.
 *
 * A browser does not show the end of a long body, so this watch can last as long as the signal. It
 * is made outside the class so that it holds neither the call nor the request that a subclass
 * keeps. For the same reason, a listener on the call's own signal must be removed or hold nothing
 * large.
 */
function watch<V>(
  signal: AbortSignal,
  groups: Map<AbortSignal | undefined, CallerGroup<V>>,
  work: AbortController,
): () => void {
  return onAbort(signal, () => {
    dismiss(groups.get(signal)!, signal.reason);
    groups.delete(signal);
    if (!groups.size) work.abort(signal.reason);
  });
}

function dismiss<V>({ waiting, bodies }: CallerGroup<V>, reason: unknown): void {
  for (const caller of waiting.splice(0)) caller.reject(reason);
  bodies?.abort(reason);
}
