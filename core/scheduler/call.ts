import { notify } from '../async/notify.js';
import { onAbort } from '../async/on-abort.js';
import type { Target } from '../http/url.js';
import {
  checkCount,
  checkDuration,
  checkFunction,
  checkSignal,
  checkTimeout,
} from '../options/check.js';
import { readPriority } from '../queue/priority.js';
import type { Attempt } from './attempt.js';
import type { Rules } from './policies.js';
import type { HeaderSource, ScheduleOptions, SendOptions } from './types.js';

/** What is to be sent, and how. */
export interface Work<T> {
  target: Target;
  /** In upper case. */
  method: string;
  options: ScheduleOptions;
  /**
   * Whether its method and headers make it a read, and safe to repeat. The caller's options outrank
   * both.
   */
  safe: boolean;
  idempotent: boolean;
  /** It cannot be sent a second time, whatever the server says. */
  once?: boolean;
  /** It has the caller's own `Idempotency-Key`. */
  keyed?: boolean;
  /** The caller asked for `keepalive`. */
  keepalive?: boolean;
  /** About how many bytes its body has. Unset where we do not send the request ourselves. */
  bytes?: number;
  /** Gets the policy's headers for an attempt. Unset for work that takes none. */
  resolveHeaders?: (sources: readonly HeaderSource[]) => Promise<Headers>;
  renewer?: Renewer;
  perform: (attempt: Attempt) => T | PromiseLike<T>;
}

/** Renews the credentials that requests are sent with. The `fetch` layer supplies it. */
export interface Renewer {
  /** A renewal that the call has to wait for before it may be sent. */
  pending(call: Call, rules: Rules): Promise<unknown> | undefined;
  /** If a renewal may mend this answer, gives a promise of whether it has succeeded. */
  answered(
    call: Call,
    rules: Rules,
    attempt: Attempt,
    renewedBefore: boolean,
  ): Promise<boolean> | undefined;
}

/** What one caller asks of a call. Identical GETs are one call with several callers. */
export interface Caller {
  priority: number;
  readonly id: unknown;
  readonly signal: AbortSignal | undefined;
  readonly onSend: ((attempt: number) => void) | undefined;
}

/** Checks a caller's options. Throws for a wrong one. */
export function readCaller(options: SendOptions, signal = checkSignal(options.signal)): Caller {
  const { id, retries, timeout, maxWait, onSend } = options;
  if (retries !== undefined) checkCount('retries', retries);
  if (timeout !== undefined) checkTimeout('timeout', timeout);
  if (maxWait !== undefined) checkDuration('maxWait', maxWait);
  if (onSend !== undefined) checkFunction('onSend', onSend);
  return { priority: readPriority(options.priority), id, signal, onSend };
}

/** One request, over all its attempts and for all the callers who share it. */
export class Call<T = unknown> {
  /** Counts up in the order of calling. */
  readonly id: number;
  readonly work: Work<T>;
  /** Aborts when every caller has left, or at a reset. */
  readonly controller: Pick<AbortController, 'signal' | 'abort'>;
  readonly callers: Caller[] = [];
  /** That of its most urgent caller, or of a request that is waiting for this one. */
  priority = -Infinity;
  /** Its next attempt waits for nothing but a stated rate. */
  urgent = false;
  /** Its attempts outlive the page. */
  keepalive = false;
  /** Set by whatever the call is waiting in, and told when `priority` or `urgent` changes. */
  onChange: (() => void) | undefined;
  #inheritedPriority = -Infinity;
  #unwatch: (() => void)[] | undefined;

  constructor(id: number, work: Work<T>, controller: Call['controller']) {
    this.id = id;
    this.work = work;
    this.controller = controller;
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** It is in line, in a backoff or behind an earlier write, and so has no attempt in flight. */
  get isWaiting(): boolean {
    return !!this.onChange;
  }

  /** It changes something on the server. */
  get writes(): boolean {
    return !this.work.safe && !this.work.options.readOnly;
  }

  /** It may be sent again even though the server may have acted on it. */
  get repeatable(): boolean {
    const { once, idempotent, options } = this.work;
    return !once && (options.idempotent ?? (options.readOnly || idempotent));
  }

  addCaller(caller: Caller): void {
    const { callers } = this;
    callers.push(caller);
    // The abort of a lone caller ends the call, so only sharers can leave it with a new priority.
    const sharers = callers.length > 2 ? [caller] : callers.length === 2 ? callers : [];
    for (const { signal } of sharers) {
      if (signal) (this.#unwatch ??= []).push(onAbort(signal, () => this.rank()));
    }
    this.#setPriority(Math.max(this.priority, caller.priority));
  }

  /** Recomputes the priority from the callers who have not aborted. */
  rank(): void {
    let priority = this.#inheritedPriority;
    for (const caller of this.callers) {
      if (!caller.signal?.aborted) priority = Math.max(priority, caller.priority);
    }
    this.#setPriority(priority);
  }

  /**
   * Takes on the priority of a request that is waiting for this one. False if it already had it.
   */
  inheritPriority(priority: number): boolean {
    if (priority <= this.#inheritedPriority) return false;
    this.#inheritedPriority = priority;
    this.#setPriority(Math.max(this.priority, priority));
    return true;
  }

  expedite(): void {
    this.urgent = true;
    this.onChange?.();
  }

  /**
   * Waits outside any line until `start` calls back. It ends early if the call is hurried, and
   * rejects if it is aborted. `start` may return its undo.
   */
  wait(start: (done: () => void) => (() => void) | void): Promise<void> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.urgent) return resolve();
      const end = (): void => {
        if (this.onChange !== onChange) return;
        this.onChange = undefined;
        unwatch();
        undo?.();
        if (signal.aborted) reject(signal.reason);
        else resolve();
      };
      const onChange = (this.onChange = (): void => void (this.urgent && end()));
      const unwatch = onAbort(signal, end);
      const undo = start(end);
    });
  }

  announceSend(attempt: number): void {
    for (const { onSend, signal } of this.callers) {
      if (onSend && !signal?.aborted) notify(onSend, attempt);
    }
  }

  end(): void {
    this.#unwatch?.forEach((unwatch) => unwatch());
  }

  #setPriority(priority: number): void {
    if (priority === this.priority) return;
    this.priority = priority;
    this.onChange?.();
  }
}
