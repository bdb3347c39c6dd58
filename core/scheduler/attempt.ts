import { abortable } from '../async/abortable.js';
import { timeoutError } from '../async/errors.js';
import { forwardAbort } from '../async/forward-abort.js';
import type { Clock } from '../timing/clock.js';
import { deadline } from '../timing/deadline.js';

/**
 * The key of an option that only the lazy tags use: a function that is asked when an attempt's
 * `timeout` is up. If it returns true, the attempt gets as long again.
 */
export const IS_PROGRESSING = Symbol.for('sluice.isProgressing');

export interface ProgressOptions {
  [IS_PROGRESSING]?: () => boolean;
}

/** What came back. */
export interface Report {
  /** The HTTP status, or 0 for a network error or a timeout. */
  status: number;
  headers?: Headers;
  timedOut?: boolean;
  /** Several requests were made, so a refusal of the last does not mean that none was processed. */
  multipleRequests?: boolean;
}

/** A response whose body may still be arriving. The `fetch` layer supplies it. */
export interface Download {
  readonly response: Response;
  /** Resolves when the body no longer needs its slot: true unless it broke off. */
  follow(onEnd: (() => void) | undefined): Promise<boolean>;
  /** Lets go of a body that nobody will read. */
  discard(): void;
}

export interface AttemptOptions {
  /** The call's signal. */
  signal: AbortSignal;
  timeout: number;
  isProgressing?: () => boolean;
  priority: number;
  keepalive: boolean;
  /** The policy's headers for the call's URL. */
  headers: Headers | undefined;
}

/** One try at a call: its deadline, and what the server said. */
export class Attempt<T = unknown> {
  /** Aborts with the call, or at the timeout. */
  readonly signal: AbortSignal;
  readonly options: AttemptOptions;
  readonly startedAt: number;
  multipleRequests = false;
  download: Download | undefined;
  /** Work may set this to have a say in whether it is sent again. It is asked after a failure. */
  mayRetry: (() => boolean) | undefined;
  /** Set by `run`: what the work gave or threw, and the status that it came to. */
  #value: unknown;
  threw = false;
  status = 0;
  #reported: Report | undefined;
  readonly #stopTimer: (() => void) | undefined;

  constructor(clock: Clock, options: AttemptOptions) {
    const { signal, timeout } = options;
    this.options = options;
    this.startedAt = clock.now();
    this.signal = signal;
    if (timeout === Infinity) return;
    const controller = new AbortController();
    this.signal = controller.signal;
    this.#stopTimer = abortAfter(clock, options, controller);
    // Never undone, because an abort must reach a body that is still arriving.
    forwardAbort(signal, controller);
  }

  /** Never rejects. The work's own outcome is kept for `result`. */
  async run(perform: (attempt: Attempt) => T | PromiseLike<T>): Promise<Report> {
    const { signal } = this;
    try {
      this.#value = await abortable(perform(this), signal);
    } catch (error) {
      this.#value = error;
      this.threw = true;
      // A body that breaks off shows as a `TypeError` while it is read.
      const response = this.download?.response;
      const broke = error instanceof TypeError && response?.ok && response.bodyUsed;
      if (broke || signal.aborted) this.#reported = undefined;
    }
    const report = this.#reported ?? { status: this.threw ? 0 : 200, timedOut: signal.aborted };
    report.multipleRequests = this.multipleRequests;
    this.status = report.status;
    return report;
  }

  /** With no status, it takes back an earlier report. */
  report(status?: number, headers?: Headers): void {
    this.#reported = status === undefined ? status : { status, headers };
  }

  /** Returns or throws what the work did. */
  result(): T {
    if (this.threw) throw this.#value;
    return this.#value as T;
  }

  /**
   * Follows the body that the caller is given, and says whether it arrived. The timeout covers it.
   */
  follow(): Promise<boolean> | boolean {
    const { download } = this;
    // Work that gives anything but the unread response has dealt with the body itself.
    if (download && download.response === this.#value && !download.response.bodyUsed) {
      return download.follow(this.#stopTimer);
    }
    this.stopTimer();
    return true;
  }

  stopTimer(): void {
    this.#stopTimer?.();
  }
}

/** A function of its own, so that a timer that outlives the attempt holds no response. */
function abortAfter(
  clock: Clock,
  { timeout, isProgressing }: AttemptOptions,
  controller: AbortController,
): () => void {
  const expire = (): void => {
    if (isProgressing?.()) cancel = deadline(clock, timeout, expire);
    else controller.abort(timeoutError(timeout));
  };
  let cancel = deadline(clock, timeout, expire);
  const stop = (): void => cancel();
  controller.signal.addEventListener('abort', stop);
  return stop;
}
