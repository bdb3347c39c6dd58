/**
 * What a task is given. A controller costs more than all the rest of a task's way, and most tasks
 * never look at their signal, so it is made on demand.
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
