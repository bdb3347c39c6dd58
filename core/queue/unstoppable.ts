/** The context of a task that nothing can abort. Few look at the signal, so it is made on demand. */
export class Unstoppable {
  #signal: AbortSignal | undefined;

  get signal(): AbortSignal {
    return (this.#signal ??= new AbortController().signal);
  }
}
