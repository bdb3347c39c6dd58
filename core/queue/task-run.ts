/** What a task is given. Most never look at their signal, so it is made on demand. */
export class TaskRun {
  #controller: AbortController | undefined;

  /** Aborts when the caller's signal does, or at the timeout. */
  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  /** Static, so that the task is handed nothing but its signal. */
  static abort(run: TaskRun, reason: unknown): void {
    (run.#controller ??= new AbortController()).abort(reason);
  }
}
