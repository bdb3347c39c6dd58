import type { Clock } from '../clock.js';
import { timeoutError } from '../errors.js';
import { onAbort } from '../on-abort.js';

export interface Guard {
  /** What the task is given. Its signal is an own property, so that it survives being spread. */
  context: { readonly signal: AbortSignal };
  /** To be called when the task settles. */
  finish: () => void;
}

/** Applies a running task's signal and timeout. `free` is called once: at the timeout or the end. */
export function guardTask(
  signal: AbortSignal | undefined,
  timeout: number,
  reject: (reason: unknown) => void,
  free: () => void,
  clock: Clock,
): Guard {
  // A controller costs more than all the rest of a task's way, and most tasks never ask for it.
  let made: AbortController | undefined;
  const controller = (): AbortController => (made ??= new AbortController());
  let finished = false;

  const abort = (reason: unknown): void => {
    reject(reason);
    controller().abort(reason);
  };
  const finish = (): void => {
    if (finished) return;
    finished = true;
    unwatch?.();
    stopTimer?.();
    free();
  };
  const expire = (): void => {
    abort(timeoutError(timeout));
    finish();
  };
  const unwatch = signal && onAbort(signal, () => abort(signal.reason));
  const stopTimer = timeout < Infinity ? clock.after(timeout, expire) : undefined;
  const context = {
    get signal(): AbortSignal {
      return controller().signal;
    },
  };
  return { context, finish };
}
