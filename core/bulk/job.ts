import { abortable } from '../async/abortable.js';
import { notify } from '../async/notify.js';
import { onAbort } from '../async/on-abort.js';
import { wait } from '../async/wait.js';
import type { Internals } from '../fetch/internals.js';
import { HoldTracker } from './holds.js';
import { ItemRun, type ItemHost } from './item-run.js';
import type { JobRequest } from './job-request.js';
import { Reporter } from './reporter.js';
import type { Source } from './source.js';
import type { BulkOptions, BulkProgress, BulkResult, BulkTask } from './types.js';

/**
 * New tasks start once this share of the places is free. Their requests then join the line as one
 * burst, whereas the scheduler would take a request that comes alone for a click.
 */
const TOP_UP_SHARE = 0.25;

/** Tasks that need no network would otherwise keep the page from drawing until the job ends. */
const ITEMS_BETWEEN_YIELDS = 1000;

export interface JobSettings<Item, Value> extends Pick<
  BulkOptions<Item, Value>,
  'onProgress' | 'onResult'
> {
  internals: Internals;
  source: Source<Item>;
  task: BulkTask<Item, Value>;
  concurrency: number;
  idleTimeout: number;
  priority: number;
  signal: AbortSignal | undefined;
}

/** Takes items from their source as there is room, and collects their results. */
export class Job<Item, Value> implements ItemHost {
  readonly internals: Internals;
  readonly holds: HoldTracker;
  readonly priority: number;
  readonly idleTimeout: number;
  readonly requests = new Set<JobRequest>();
  readonly #settings: JobSettings<Item, Value>;
  readonly #reporter: Reporter;
  readonly #cancellation = new AbortController();
  readonly #runs = new Set<ItemRun<Item, Value>>();
  /** Has a place for each item that has been taken. */
  readonly #results: (BulkResult<Item, Value> | undefined)[] = [];
  /** Has `run` look again at what it is waiting for. */
  #wake: (() => void) | undefined;

  constructor(settings: JobSettings<Item, Value>) {
    const { scheduler } = settings.internals;
    this.#settings = settings;
    this.internals = settings.internals;
    this.priority = settings.priority;
    this.idleTimeout = settings.idleTimeout;
    this.holds = new HoldTracker(scheduler);
    this.#reporter = new Reporter(scheduler.clock, this.holds, settings.onProgress);
    this.#reporter.total = settings.source.all?.length;
  }

  get progress(): BulkProgress {
    return this.#reporter.progress;
  }

  get paused(): boolean {
    return this.#reporter.state === 'paused';
  }

  get cancelled(): AbortSignal {
    return this.#cancellation.signal;
  }

  async run(): Promise<BulkResult<Item, Value>[]> {
    // After a reset, the rest of the job would be sent in the name of the next user.
    const unwatch = [this.internals.scheduler.session, this.#settings.signal].map((signal) => {
      if (signal?.aborted) this.#abort(signal.reason);
      return signal && onAbort(signal, () => this.#abort(signal.reason));
    });
    try {
      // Neither a task nor a listener runs before the caller has the job.
      await Promise.resolve();
      await this.#startTasks();
    } finally {
      while (this.#runs.size) await this.#change();
      if (this.cancelled.aborted) this.#dropRest();
      for (const undo of unwatch) undo?.();
      globalThis.removeEventListener?.('beforeunload', this.#askBeforeLeaving);
      this.#reporter.state = this.cancelled.aborted ? 'cancelled' : 'done';
    }
    return this.#results as BulkResult<Item, Value>[];
  }

  setPaused(paused: boolean): void {
    if (this.#reporter.state !== (paused ? 'running' : 'paused')) return;
    this.#reporter.state = paused ? 'paused' : 'running';
    this.#updateRequests();
  }

  cancel(reason: unknown = new DOMException('The job was cancelled', 'AbortError')): void {
    if (this.#reporter.state !== 'running' && !this.paused) return;
    this.#reporter.state = 'cancelling';
    this.#cancellation.abort(reason);
    this.#updateRequests();
    for (const run of this.#runs) run.cancel();
  }

  onActivity({ writes }: JobRequest): void {
    if (writes) globalThis.addEventListener?.('beforeunload', this.#askBeforeLeaving);
    this.#reporter.changed();
  }

  readonly #askBeforeLeaving = (event: Event): void => event.preventDefault();

  #abort(reason: unknown): void {
    this.cancel(reason);
    for (const request of this.requests) request.abort(reason);
  }

  /** Oldest first, so that requests return to the line in the order that they were made in. */
  #updateRequests(): void {
    for (const request of this.requests) request.update();
    this.#wake?.();
  }

  async #startTasks(): Promise<void> {
    const { source, concurrency } = this.#settings;
    const { cancelled } = this;
    const topUpAt = Math.floor(concurrency * (1 - TOP_UP_SHARE));
    while (!cancelled.aborted) {
      if (this.#runs.size >= concurrency) while (this.#runs.size > topUpAt) await this.#change();
      while (this.paused) await this.#change();
      if (cancelled.aborted) return;
      const step = source.iterator.next();
      const next = 'then' in step ? await this.#unlessCancelled(step) : step;
      if (!next) return;
      if (next.done) {
        this.#reporter.total = this.#results.length;
        return;
      }
      this.#startTask(next.value);
      if (this.#results.length % ITEMS_BETWEEN_YIELDS === 0) {
        await wait(0, { clock: this.internals.scheduler.clock });
      }
    }
  }

  async #unlessCancelled<T>(pending: Promise<T>): Promise<T | undefined> {
    try {
      return await abortable(pending, this.cancelled);
    } catch (error) {
      if (this.cancelled.aborted) return undefined;
      throw error;
    }
  }

  #startTask(item: Item): void {
    const index = this.#results.push(undefined) - 1;
    const run: ItemRun<Item, Value> = new ItemRun(this, item, (result) => {
      this.#runs.delete(run);
      this.#record(result, index);
      this.#wake?.();
    });
    this.#runs.add(run);
    void run.start(this.#settings.task, index);
  }

  #record(result: BulkResult<Item, Value>, index: number): void {
    const { onResult } = this.#settings;
    this.#results[index] = result;
    this.#reporter.count(result.status);
    if (onResult) notify(() => onResult(result, index), undefined);
  }

  /** Gives the rest of a collection their results. A generator is closed instead. */
  #dropRest(): void {
    const { all = [], iterator } = this.#settings.source;
    const error: unknown = this.cancelled.reason;
    for (let index = this.#results.length; index < all.length; index++) {
      this.#record({ item: all[index]!, status: 'unsent', value: undefined, error }, index);
    }
    // Not awaited, since an async generator that hangs never returns. The results stand if it
    // throws.
    new Promise((resolve) => resolve(iterator.return?.())).catch(() => {});
  }

  #change(): Promise<void> {
    return new Promise((resolve) => (this.#wake = resolve));
  }
}
