import { SharedCall } from '../cache/shared-call.js';
import { isIdempotent, isSafe } from '../http/methods.js';
import { resolveTarget } from '../http/url.js';
import { checkDuration, checkFunction } from '../options/check.js';
import { readCaller, type Caller, type Work } from '../scheduler/call.js';
import { Scheduler, taskWork, type SchedulerOptions } from '../scheduler/scheduler.js';
import type {
  Policy,
  Priority,
  ScheduleOptions,
  TaskContext,
  TrafficEvent,
  TrafficInit,
  TrafficStats,
} from '../scheduler/types.js';
import { INTERNALS, type Internals } from './internals.js';
import { resolveHeaders } from './policy-headers.js';
import { Reads } from './reads.js';
import { Renewals } from './renewals.js';
import { send } from './send.js';
import { snapshot } from './snapshot.js';
import { taskContext } from './task-context.js';
import { Transport, type Fetch, type TrafficFetch } from './transport.js';

export interface TrafficOptions extends SchedulerOptions {
  /** Many users' requests pass through it, so it refuses `headers`, `renew` and `ttl`. */
  multiUser?: boolean;
  /** Sends each attempt. Default: the global `fetch`. */
  fetch?: Fetch;
}

/** `fetch` on top of the scheduler, with sharing, keeping and policy headers. */
export class Traffic {
  readonly #scheduler: Scheduler;
  readonly #reads: Reads;
  /** What work is given that takes the policy's `headers` and `renew`. */
  readonly #credentials: Pick<Work<unknown>, 'resolveHeaders' | 'renewer'>;
  readonly #transport: Transport;
  readonly #multiUser: boolean | undefined;

  /** The third argument is for the shared `traffic`, whose scheduler the media tags use directly. */
  constructor(policy?: Policy, options: TrafficOptions = {}, scheduler = new Scheduler(options)) {
    this.#scheduler = scheduler;
    this.#reads = new Reads(scheduler);
    this.#credentials = { resolveHeaders, renewer: new Renewals(scheduler) };
    this.#transport = new Transport((...call) => this.#fetch(...call), options.fetch);
    this.#multiUser = options.multiUser;
    if (policy !== undefined) this.configure(policy);
  }

  get stats(): TrafficStats {
    return this.#scheduler.stats;
  }

  /** Aborts at the next `reset()` in any tab: for whatever else belongs to the signed-in user. */
  get session(): AbortSignal {
    return this.#scheduler.session;
  }

  /** Stands in for `fetch`, and is bound, so that it can be handed to any client. */
  get fetch(): TrafficFetch {
    return this.#transport.current.fetch;
  }

  /** Makes `fetch` the global one, sending through whatever was there before. Returns the undo. */
  install(): () => void {
    return this.#transport.install();
  }

  /** Runs other work in a URL's lane: an image, another HTTP client, a whole download. */
  schedule<T>(
    url: string | URL,
    task: (context: TaskContext) => T | PromiseLike<T>,
    options: ScheduleOptions = {},
  ): Promise<T> {
    const work: Work<T> = taskWork(
      url,
      (attempt) => task(taskContext(attempt, work, this.#scheduler, this.#transport.current.send)),
      options,
    );
    checkFunction('task', task);
    const caller = readCaller(options);
    if (!options.media) Object.assign(work, this.#credentials);
    return caller.signal?.aborted ? Promise.reject(caller.signal.reason) : this.#run(work, caller);
  }

  /** Moves the outstanding request that was last given this `id`. False if there is none. */
  setPriority(id: unknown, priority: Priority): boolean {
    return this.#scheduler.setPriority(id, priority);
  }

  /** Puts a policy in force, also for requests that are already waiting. Returns the undo. */
  configure(policy: Policy): () => void {
    const { headers, renew, ttl, staleWhileRevalidate, staleIfError } = { ...policy };
    if (headers || renew || ttl || staleWhileRevalidate || staleIfError) this.#refuseIfMultiUser();
    return this.#scheduler.configure(policy);
  }

  /** Drops what is kept, or on its way to be kept, for URLs that start with `urlPrefix`. */
  invalidate(urlPrefix: string | URL): void {
    this.#reads.invalidate(resolveTarget('urlPrefix', urlPrefix).url);
  }

  /** For sign-in and sign-out: in every tab, empties the cache and rejects what is outstanding. */
  reset(): void {
    this.#scheduler.reset();
  }

  /** Tells `listener` of each step of each request. Returns the undo. */
  subscribe(listener: (event: TrafficEvent) => void): () => void {
    return this.#scheduler.metrics.subscribe(checkFunction('listener', listener));
  }

  /** @internal */
  get [INTERNALS](): Internals {
    const fetch: Internals['fetch'] = async (...call) => this.#fetch(...call);
    const { send } = this.#transport.current;
    return { scheduler: this.#scheduler, reads: this.#reads, fetch, send };
  }

  /** A request's path: fix its arguments, then answer it from another request or put it in line. */
  #fetch(input: RequestInfo | URL, init: TrafficInit, fetch: Fetch): Promise<Response> {
    const options = { ...init };
    const call = snapshot(input, init);
    const { target, method, headers, signal, key } = call;
    const caller = readCaller(options, signal);
    if (checkDuration('ttl', options.ttl ?? 0)) this.#refuseIfMultiUser();
    signal?.throwIfAborted();
    // No server stands behind `data:` or `blob:`.
    if (!target.url.startsWith('http')) return fetch(call.request(), { signal });

    const { clock } = this.#scheduler;
    const work: Work<Response> = {
      target,
      method,
      options,
      safe: isSafe(method),
      idempotent: isIdempotent(method, headers),
      once: call.streamed,
      keyed: headers?.has('idempotency-key'),
      keepalive: call.keepalive,
      bytes: call.bytes,
      ...(options.policyHeaders !== false && this.#credentials),
      perform: (attempt) => send(attempt, call, { fetch, clock }),
    };
    return key
      ? this.#reads.get({ key, call, work, caller, ttl: options.ttl })
      : this.#run(work, caller);
  }

  /** Sends work that is not shared. A write drops what is kept for its origin, before and after. */
  #run<T>(work: Work<T>, caller: Caller): Promise<T> {
    const shared = new SharedCall<T>();
    const [call, result] = this.#scheduler.start(work, caller, shared);
    const dropKept = (): void => {
      if (call.writes) this.#reads.invalidateOrigin(work.target.origin);
    };
    dropKept();
    result.then(dropKept, dropKept);
    shared.settleWith(result, this.#scheduler.clock);
    return shared.join(caller.signal);
  }

  #refuseIfMultiUser(): void {
    if (!this.#multiUser) return;
    throw new TypeError(
      'On a server all users share `traffic`, so it takes no headers, renew or ttl: make a Traffic for each',
    );
  }
}
