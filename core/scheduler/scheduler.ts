import { ResetError } from '../async/errors.js';
import { forwardAbort } from '../async/forward-abort.js';
import { isIdempotent, isSafe } from '../http/methods.js';
import { resolveTarget } from '../http/url.js';
import { readPriority } from '../queue/priority.js';
import { Tabs } from '../tabs/tabs.js';
import { systemClock, type Clock } from '../timing/clock.js';
import { CallRunner, type Services } from './call-runner.js';
import { Call, readCaller, type Caller, type Work } from './call.js';
import { Lanes } from './lanes.js';
import { Metrics } from './metrics.js';
import { PendingWrites } from './pending-writes.js';
import { Policies } from './policies.js';
import type { Policy, Priority, ScheduleOptions, TrafficStats } from './types.js';
import { WriteOrder } from './write-order.js';

export interface SchedulerOptions {
  /** Instances of this name in the site's tabs and workers share rates, pauses and resets. */
  channel?: string;
  clock?: Clock;
  random?: () => number;
}

/** Decides when each request leaves, and whether it is sent again. It does no sending itself. */
export class Scheduler implements Services {
  readonly channel: string | undefined;
  readonly clock: Clock;
  readonly random: () => number;
  readonly policies = new Policies();
  readonly lanes: Lanes;
  readonly metrics: Metrics;
  /** Called first at a reset, for the layer above to drop what it keeps. */
  onReset: (() => void) | undefined;
  readonly #tabs: Tabs | undefined;
  readonly #writeOrder: WriteOrder;
  readonly #pendingWrites = new PendingWrites();
  /** The outstanding calls, oldest first. */
  readonly #calls = new Set<Call>();
  readonly #named = new Map<unknown, [Call, Caller]>();
  #session = new AbortController();
  #lastId = -1;

  constructor({ channel, clock = systemClock, random = Math.random }: SchedulerOptions = {}) {
    if (channel && typeof BroadcastChannel === 'function') {
      this.#tabs = new Tabs(channel, {
        onPause: (pause) => this.lanes.pause(pause),
        onReset: () => this.#reset(),
      });
    }
    this.channel = channel;
    this.clock = clock;
    this.random = random;
    this.lanes = new Lanes(clock, this.#tabs);
    this.metrics = new Metrics(clock);
    this.#writeOrder = new WriteOrder(clock);
  }

  get stats(): TrafficStats {
    return this.metrics.stats(this.lanes.all().map(({ stats }) => stats));
  }

  /** Aborts at the next `reset()` in any tab. */
  get session(): AbortSignal {
    return this.#session.signal;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /**
   * Puts work in line. It leaves no sooner than a microtask later, so more callers can `join` it.
   * Aborting the `controller` ends it.
   */
  start<T>(work: Work<T>, caller: Caller, controller: Call['controller']): [Call<T>, Promise<T>] {
    const call = new Call(this.nextId(), work, controller);
    this.#calls.add(call);
    this.join(call, caller);
    call.urgent = call.keepalive = !!work.keepalive;
    const turn = this.#writeOrder.enter(call);
    turn?.pushEarlier();
    const result = new CallRunner(call, this, turn).run();
    this.#pendingWrites.add(call);

    const end = (): void => {
      call.end();
      this.#calls.delete(call);
      this.#pendingWrites.delete(call);
      for (const { id } of call.callers)
        if (this.#named.get(id)?.[0] === call) this.#named.delete(id);
    };
    result.then(end, end);
    return [call, result];
  }

  /** Adds a caller to a call, with its priority, `id` and `onSend`. */
  join(call: Call, caller: Caller): void {
    call.addCaller(caller);
    if (caller.id !== undefined) this.#named.set(caller.id, [call, caller]);
  }

  /** Whether a read that began now would have to wait for an earlier write. */
  waitsForWrite(work: Work<unknown>): boolean {
    return !!this.#writeOrder.enter({ work } as Call)?.ready;
  }

  /** Runs a task that does its own loading, such as an image's, in a URL's lane. */
  async schedule<T>(url: URL, perform: Work<T>['perform'], options: ScheduleOptions): Promise<T> {
    const caller = readCaller(options);
    const controller = new AbortController();
    const unlink = caller.signal && forwardAbort(caller.signal, controller);
    return this.start(taskWork(url, perform, options), caller, controller)[1].finally(unlink);
  }

  /** Moves the outstanding request that was last given this `id`. False if there is none. */
  setPriority(id: unknown, priority: Priority): boolean {
    const rank = readPriority(priority);
    const [call, caller] = this.#named.get(id) ?? [];
    if (caller) caller.priority = rank;
    call?.rank();
    return !!call;
  }

  /** Puts a policy in force, also for requests that are already waiting. Returns the undo. */
  configure(policy: Policy): () => void {
    const remove = this.policies.add(policy);
    this.requeueAll();
    return () => {
      remove();
      this.requeueAll();
    };
  }

  /** Makes every waiting call look up its policies again. None loses its place in line. */
  requeueAll(): void {
    for (const { dispatcher } of this.lanes.all()) dispatcher.requeueAll();
  }

  /** Rejects what is outstanding, in every tab. */
  reset(): void {
    this.#tabs?.post({ type: 'reset' });
    this.#reset();
  }

  #reset(): void {
    const ended = this.#session;
    const error = new ResetError();
    this.#session = new AbortController();
    this.onReset?.();
    for (const lane of this.lanes.all()) lane.forgetQuotas();
    for (const { controller } of [...this.#calls]) controller.abort(error);
    ended.abort(error);
  }
}

/** The work of a task that is known only by its URL and the `method` that it declares. */
export function taskWork<T>(
  url: string | URL,
  perform: Work<T>['perform'],
  options: ScheduleOptions,
): Work<T> {
  const method = options.method?.toUpperCase() ?? 'GET';
  return {
    target: resolveTarget('url', url),
    method,
    options: { ...options },
    safe: isSafe(method),
    idempotent: isIdempotent(method),
    perform,
  };
}
