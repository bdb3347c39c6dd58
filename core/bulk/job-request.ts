import { onAbort } from '../async/on-abort.js';
import type { Internals } from '../fetch/internals.js';
import type { Fetch } from '../fetch/transport.js';
import { isSafe } from '../http/methods.js';
import { checkSignal } from '../options/check.js';
import type { Priority, TrafficInit } from '../scheduler/types.js';
import type { HoldTracker } from './holds.js';

/** A gateway says with these that it passed the request on and got no answer. */
const UNANSWERED = [0, 502, 504, 520, 524];

/** What a request needs of its job. */
export interface RequestHost {
  readonly internals: Internals;
  readonly holds: HoldTracker;
  readonly priority: Priority;
  /** The job's outstanding requests, oldest first. */
  readonly requests: Set<JobRequest>;
  readonly paused: boolean;
  /** Aborts when the job is cancelled. */
  readonly cancelled: AbortSignal;
  /** To be called when a request joins the line or is answered. */
  onActivity(request: JobRequest): void;
}

/**
 * One request of a job. The scheduler has no pause, so a request that is waiting is taken out of
 * line by aborting its call, and is put back as a new call. One that has left is never touched.
 */
export class JobRequest {
  readonly response: Promise<Response>;
  readonly writes: boolean;
  /** For a write: an attempt got no answer, or got one that shows that the server worked on it. */
  unanswered = false;
  processed = false;
  readonly #job: RequestHost;
  readonly #input: RequestInfo | URL;
  readonly #init: TrafficInit;
  readonly #send: Fetch;
  /** Set while the scheduler has the request. */
  #call: AbortController | undefined;
  /** An attempt is in flight, or its answer may be about to be delivered. */
  #out = false;
  #stopTimer: (() => void) | undefined;
  #unwatch: (() => void) | undefined;
  #resolve!: (response: Response) => void;
  #reject!: (reason: unknown) => void;

  constructor(job: RequestHost, input: RequestInfo | URL, init: TrafficInit, send: Fetch) {
    const given: Partial<Request> = input instanceof Request ? input : {};
    const signal = checkSignal(init.signal === undefined ? given.signal : init.signal);
    signal?.throwIfAborted();
    this.#job = job;
    this.#input = input instanceof URL ? input.href : input;
    this.#init = init;
    this.#send = send;
    this.writes = !isSafe((init.method ?? given.method ?? 'GET').toUpperCase()) && !init.readOnly;
    this.response = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // A task may well pass its own signal on, and `cancel()` must still let the request finish.
    this.#unwatch =
      signal &&
      onAbort(signal, () => {
        if (signal.reason !== job.cancelled.reason) this.abort(signal.reason);
      });
    job.requests.add(this);
    this.update();
  }

  /** Joins or leaves the line, as the job's state requires. */
  update(): void {
    const { paused, cancelled } = this.#job;
    if (this.#out) return;
    if (cancelled.aborted) this.abort(cancelled.reason);
    else if (paused) this.#withdraw();
    else if (!this.#call) void this.#enter();
  }

  /** Ends the request, even if it has left. */
  abort(reason: unknown): void {
    this.unanswered ||= this.writes && this.#out && !this.#stopTimer;
    this.#withdraw(reason);
    this.#end();
    this.#reject(reason);
  }

  #withdraw(reason?: unknown): void {
    this.#call?.abort(reason);
    this.#call = undefined;
  }

  async #enter(): Promise<void> {
    const { internals, holds, priority } = this.#job;
    const { signal } = (this.#call = new AbortController());
    const { maxWait = Infinity, priority: ownPriority = priority } = this.#init;
    const init = { ...this.#init, maxWait, priority: ownPriority, signal };
    // A GET that other callers share goes on after we have left it, and is then theirs alone.
    const send: Fetch = (request, options) => {
      // A request that was in flight at the pause, and was refused, may be back here at once.
      if (!signal.aborted) this.#backInLine();
      options.signal?.throwIfAborted();
      return signal.aborted ? this.#send(request, options) : this.#attempt(request, options);
    };
    this.#job.onActivity(this);
    try {
      const input = this.#input instanceof Request ? this.#input.clone() : this.#input;
      const response = await holds.watch(() => internals.fetch(input, init, send));
      if (signal.aborted) return;
      // A repeat that succeeds settles what an earlier attempt left open.
      this.unanswered &&= !response.ok;
      this.#resolve(response);
    } catch (error) {
      if (signal.aborted) return;
      this.#reject(error);
    }
    this.#end();
  }

  async #attempt(request: Request, init: RequestInit): Promise<Response> {
    this.#out = true;
    let status = 0;
    try {
      const response = await this.#send(request, init);
      status = response.status || 200;
      return response;
    } finally {
      this.#answered(status);
    }
  }

  #answered(status: number): void {
    if (!this.#job.requests.has(this)) return;
    this.unanswered ||= this.writes && UNANSWERED.includes(status);
    this.processed ||= this.writes && (status < 400 || status === 500);
    this.#job.onActivity(this);
    // The scheduler delivers an answer within this task, unless it means to send the request again.
    if (!status || status >= 400) {
      this.#stopTimer = this.#job.internals.scheduler.clock.after(0, () => this.#backInLine());
    }
  }

  #backInLine(): void {
    this.#stopTimer?.();
    this.#stopTimer = undefined;
    this.#out = false;
    if (this.#job.requests.has(this)) this.update();
  }

  #end(): void {
    this.#job.requests.delete(this);
    this.#stopTimer?.();
    this.#unwatch?.();
  }
}
