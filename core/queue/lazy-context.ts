/**
 * What a task is given. Most tasks never read their signal, and an `AbortController` costs more
 * than everything else in queueing a task, so it is created on first use.
 */
export class LazyContext {
  /** One for all contexts: a getter of its own would give each a slow shape of its own. */
  static readonly #ownSignal: PropertyDescriptor = {
    ...Object.getOwnPropertyDescriptor(this.prototype, 'signal'),
    enumerable: true,
  };

  #controller: AbortController | undefined;

  /** A context whose signal may abort, and so must survive being spread. */
  static abortable(): LazyContext {
    return Object.defineProperty(new this(), 'signal', this.#ownSignal);
  }

  static abort(context: LazyContext, reason: unknown): void {
    (context.#controller ??= new AbortController()).abort(reason);
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }
}
