import { abortable } from '../async/abortable.js';
import { checkCount, checkFunction, checkSignal, checkTimeout } from '../options/check.js';
import { systemClock, type Clock } from '../timing/clock.js';
import { guardTask } from './guard-task.js';
import { inCallerContext } from './in-caller-context.js';
import { LazyContext } from './lazy-context.js';
import { Line, MAX_QUEUED, type Waiter } from './line.js';
import { readPriority, type Priority } from './priority.js';
import { ABSENT } from './ranking.js';

export type Task<T> = (context: { readonly signal: AbortSignal }) => T | PromiseLike<T>;

export interface TaskOptions {
  /** Higher goes first; equals keep their order. Default: 0. */
  priority?: Priority;
  /** Rejects at once. A task that has started keeps its slot until it settles or times out. */
  signal?: AbortSignal | null;
  /** Milliseconds from the task's start, after which it rejects and frees its slot. */
  timeout?: number;
  /** Any value that names this task to `setPriority`. */
  id?: unknown;
}

export interface QueueOptions {
  /** Beyond this many waiting tasks, `add` rejects with a `QueueFullError`. Default: 1,000,000. */
  maxQueued?: number;
  /** The default `timeout` of a task. Default: none. */
  timeout?: number;
  clock?: Clock;
}

/** A task's less common options. Tasks that give none share one of these. */
interface TaskSettings {
  readonly weight: number;
  readonly timeout: number;
  readonly id?: unknown;
}

/** Kept small: with a long line, the queue's cost is the garbage collector's work on these. */
interface Entry extends Waiter<Entry> {
  readonly task: Task<unknown>;
  readonly settings: TaskSettings;
  readonly resolve: (value: unknown) => void;
  readonly reject: (reason: unknown) => void;
}

/**
 * The base class of `RequestQueue` and `RateLimiter`, which add only the rule for when a task may
 * start.
 */
export abstract class TaskQueue {
  protected readonly clock: Clock;
  readonly #line: Line<Entry>;
  readonly #defaultSettings: TaskSettings;
  readonly #named = new Map<unknown, Entry>();
  /** Who waits for the size to fall below each limit. 0 stands for idle. */
  readonly #watchers = new Map<number, Set<() => void>>();
  #added = 0;
  #running = 0;
  #paused = false;

  constructor({ maxQueued = MAX_QUEUED, timeout = Infinity, clock = systemClock }: QueueOptions) {
    this.clock = clock;
    this.#defaultSettings = { weight: 1, timeout: checkTimeout('timeout', timeout) };
    this.#line = new Line<Entry>(
      {
        delay: (entry) => this.#delay(entry),
        admit: (entry) => this.#start(entry),
        dismiss: (entry, reason) => {
          entry.reject(reason);
          this.#left(entry);
        },
      },
      clock,
      checkCount('maxQueued', maxQueued, 1),
    );
  }

  /** Tasks waiting. */
  get size(): number {
    return this.#line.size;
  }

  /** Tasks that have started and not yet settled. */
  get running(): number {
    return this.#running;
  }

  get paused(): boolean {
    return this.#paused;
  }

  /** Moves the waiting task that was last added with this `id`. False if there is none. */
  setPriority(id: unknown, priority: Priority): boolean {
    const rank = readPriority(priority);
    const entry = this.#named.get(id);
    if (entry && this.#line.move(entry, rank)) this.advance();
    return entry !== undefined;
  }

  /** Starts no more tasks until `resume`. */
  pause(): void {
    this.#paused = true;
    this.advance();
  }

  resume(): void {
    this.#paused = false;
    this.advance();
  }

  /** Rejects every waiting task. Running ones go on. */
  clear(reason: unknown = new DOMException('The queue was cleared', 'AbortError')): void {
    this.#line.clear(reason);
  }

  /** Resolves when nothing waits or runs. */
  onIdle(options?: { signal?: AbortSignal }): Promise<void> {
    return this.#when(0, options?.signal);
  }

  /** Backpressure: resolves when fewer than `limit` tasks wait. */
  onSizeBelow(limit: number, options?: { signal?: AbortSignal }): Promise<void> {
    return this.#when(checkCount('limit', limit, 1), options?.signal);
  }

  /** Milliseconds until a task of this weight may start, or an error if it never can. */
  protected abstract delay(weight: number): number | Error;

  /** Told of each task once its synchronous part has run. */
  protected started?(weight: number): void;

  /** Told when a task has freed its slot. */
  protected finished?(): void;

  /** Starts what can start. To be called when the rule's answer may have changed. */
  protected advance(): void {
    this.#line.advance();
  }

  protected enqueue<T>(task: Task<T>, options: TaskOptions | undefined, weight = 1): Promise<T> {
    checkFunction('task', task);
    const priority = readPriority(options?.priority);
    const signal = checkSignal(options?.signal);
    const settings = options ? this.#settingsOf(options, weight) : this.#defaultSettings;

    return new Promise<unknown>((resolve, reject) => {
      const entry: Entry = {
        priority,
        order: this.#added++,
        place: ABSENT,
        previous: undefined,
        next: undefined,
        signal,
        unwatch: undefined,
        task: inCallerContext(task),
        settings,
        resolve,
        reject,
      };
      if (settings.id !== undefined) this.#named.set(settings.id, entry);
      if (this.#line.add(entry)) this.advance();
    }) as Promise<T>;
  }

  #settingsOf({ id, timeout }: TaskOptions, weight: number): TaskSettings {
    const usual = this.#defaultSettings;
    if (id === undefined && timeout === undefined && weight === 1) return usual;
    return { weight, timeout: checkTimeout('timeout', timeout ?? usual.timeout), id };
  }

  #delay(entry: Entry): number {
    const delay = this.#paused ? Infinity : this.delay(entry.settings.weight);
    if (typeof delay === 'number') return delay;
    this.#line.dismiss(entry, delay);
    return 0;
  }

  #start(entry: Entry): void {
    const { task, signal, settings, resolve, reject } = entry;

    this.#running++;
    this.#left(entry);
    const guard =
      signal || settings.timeout < Infinity
        ? guardTask(signal, settings.timeout, reject, this.#free, this.clock)
        : undefined;
    const finish = guard?.finish ?? this.#free;
    let outcome: Promise<unknown>;
    try {
      outcome = Promise.resolve(task(guard?.context ?? new LazyContext()));
    } catch (error) {
      outcome = Promise.reject(error);
    }
    outcome.then(
      (value) => {
        resolve(value);
        finish();
      },
      (error) => {
        reject(error);
        finish();
      },
    );
    this.started?.(settings.weight);
  }

  readonly #free = (): void => {
    this.#running--;
    this.finished?.();
    this.#notify();
  };

  #left(entry: Entry): void {
    const { id } = entry.settings;
    if (id !== undefined && this.#named.get(id) === entry) this.#named.delete(id);
    this.#notify();
  }

  #notify(): void {
    if (!this.#watchers.size) return;
    for (const [limit, watchers] of this.#watchers) {
      if (limit ? this.size >= limit : this.size + this.#running) continue;
      this.#watchers.delete(limit);
      for (const watcher of watchers) watcher();
    }
  }

  #when(limit: number, signal: AbortSignal | undefined): Promise<void> {
    checkSignal(signal);
    const watchers = this.#watchers.get(limit) ?? new Set();
    let watcher: () => void;
    const met = new Promise<void>((resolve) => watchers.add((watcher = resolve)));
    this.#watchers.set(limit, watchers);
    this.#notify();
    return abortable(met, signal).finally(() => watchers.delete(watcher));
  }
}
