import { abortable } from '../async/abortable.js';
import { RequestCache, type Loader } from '../cache/request-cache.js';
import { SharedCall } from '../cache/shared-call.js';
import type { Attempt } from '../scheduler/attempt.js';
import type { Caller, Work } from '../scheduler/call.js';
import type { Rules } from '../scheduler/policies.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import type { Snapshot } from './snapshot.js';

/** A GET that another caller's request, or the cache, may answer. */
export interface Read {
  /** The call's key, and for the cache the policy's headers too. */
  key: string;
  call: Snapshot;
  work: Work<Response>;
  caller: Caller;
  /** The caller's own `ttl`. */
  ttl: number | undefined;
  /** Called as each attempt leaves, whether alone or in a batch. */
  onAttempt?: (attempt: Attempt) => void;
}

/** A read that is under way: the function that adds another caller to it, and the response. */
export type Started = [join: (caller: Caller) => void, result: Promise<Response>];

/** May take a read over, to send it with others. `key` is the same for reads that may be shared. */
export type Batcher = (
  read: Read,
  shared: SharedCall<Response>,
  key: string,
) => Started | undefined;

/** A GET that later callers may share, and the count of writes when it was made. */
interface Unsent {
  join: Started[0];
  shared: SharedCall<Response>;
  writes: number;
}

/** Origins remembered as having nothing kept. One that is forgotten costs a search of the cache. */
const MAX_EMPTY_ORIGINS = 100;

/** Answers GETs with as few requests as it can without making any answer older than was allowed. */
export class Reads {
  /** Those that `batch` has added. The first that takes a read gets it. */
  batchers: Batcher[] = [];
  readonly #scheduler: Scheduler;
  readonly #cache: RequestCache;
  /** GETs that have not left yet. */
  readonly #unsent = new Map<string, Unsent>();
  /** Counts up as each write begins and ends. */
  #writes = 0;
  /** Spares each of many writes to one origin a search through what is kept for others. */
  readonly #emptyOrigins = new Set<string>();

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
    this.#cache = new RequestCache({ clock: scheduler.clock });
    scheduler.onReset = () => this.#cache.clear();
  }

  get(read: Read): Promise<Response> {
    const { work, caller } = read;
    const rules = this.#scheduler.policies.rulesFor(work.target);
    if (!usesCache(read, rules)) return this.#share(read, rules, caller.signal);
    const headers = rules.headers.length ? work.resolveHeaders?.(rules.headers) : undefined;
    return headers ? this.#loadPersonal(read, rules, headers) : this.#load(read, rules);
  }

  invalidate(urlPrefix: string): void {
    this.#cache.invalidate((key) => key.startsWith(urlPrefix));
  }

  invalidateOrigin(origin: string): void {
    this.#writes++;
    if (this.#emptyOrigins.has(origin)) return;
    if (this.#emptyOrigins.size >= MAX_EMPTY_ORIGINS) this.#emptyOrigins.clear();
    this.#emptyOrigins.add(origin);
    this.invalidate(`${origin}/`);
  }

  /** Puts a read in line as a request of its own. */
  sendSingly({ work, caller, onAttempt }: Read, shared: SharedCall<Response>): Started {
    const perform: typeof work.perform = (attempt) => {
      onAttempt?.(attempt);
      return work.perform(attempt);
    };
    const [call, result] = this.#scheduler.start({ ...work, perform }, caller, shared);
    return [(other) => this.#scheduler.join(call, other), result];
  }

  /** Keys the entry on the policy's headers too. */
  async #loadPersonal(read: Read, rules: Rules, headers: Promise<Headers>): Promise<Response> {
    const { caller } = read;
    const { session } = this.#scheduler;
    const identity = serialize(await abortable(abortable(headers, session), caller.signal));
    session.throwIfAborted();
    const key = read.key + identity;
    const onAttempt = (attempt: Attempt): void => {
      // The token changed while the request waited, so its answer is not this key's.
      if (serialize(attempt.options.headers) !== identity) this.#cache.invalidate(key);
    };
    return this.#load({ ...read, key, onAttempt }, rules);
  }

  #load(read: Read, rules: Rules): Promise<Response> {
    const { key, call, work, caller, ttl = rules.ttl } = read;
    if (call.cache !== 'default') this.#cache.invalidate(key);
    const { session } = this.#scheduler;
    const loader: Loader<Response> = ({ signal }) => {
      // The cache may ask only once a body that was arriving has failed to be kept.
      session.throwIfAborted();
      this.#emptyOrigins.delete(work.target.origin);
      return this.#share(read, rules, signal);
    };
    return this.#cache.load(key, loader, {
      ttl,
      staleWhileRevalidate: rules.staleWhileRevalidate,
      staleIfError: rules.staleIfError,
      signal: caller.signal,
      variant: retrySettingsKey(work),
      onReuse: (source) => {
        if (source === 'shared') this.#unsent.get(sharingKey(read))?.join(caller);
        this.#noteReuse(source, work, rules);
      },
    });
  }

  #share(read: Read, rules: Rules, signal: AbortSignal | undefined): Promise<Response> {
    const key = sharingKey(read);
    const unsent = this.#unsent.get(key);
    // Sharing a request from before a held write would pass that write.
    const passesWrite =
      unsent && unsent.writes < this.#writes && this.#scheduler.waitsForWrite(read.work);
    if (!unsent || unsent.shared.signal.aborted || passesWrite)
      return this.#start(key, read).join(signal);
    unsent.join(read.caller);
    const joined = unsent.shared.join(signal);
    this.#noteReuse('shared', read.work, rules);
    return joined;
  }

  #start(key: string, read: Read): SharedCall<Response> {
    const shared = new SharedCall<Response>();
    const close = (): void => {
      if (this.#unsent.get(key)?.shared === shared) this.#unsent.delete(key);
    };
    const onAttempt = (attempt: Attempt): void => {
      close();
      read.onAttempt?.(attempt);
    };
    const closing = { ...read, onAttempt };
    let batched: Started | undefined;
    for (const batcher of this.batchers) batched ??= batcher(closing, shared, key);
    const [join, result] = batched ?? this.sendSingly(closing, shared);
    this.#unsent.set(key, { join, shared, writes: this.#writes });
    result.catch(close);
    shared.settleWith(result, this.#scheduler.clock);
    return shared;
  }

  #noteReuse(source: 'cached' | 'shared', work: Work<Response>, rules: Rules): void {
    const scheduler = this.#scheduler;
    scheduler.metrics.record(source, { id: scheduler.nextId(), work }, scheduler.lanes.get(rules));
  }
}

function usesCache({ call, ttl }: Read, rules: Rules): boolean {
  return (
    (ttl ?? rules.ttl + rules.staleWhileRevalidate + rules.staleIfError) > 0 &&
    ['default', 'reload', 'no-cache'].includes(call.cache) &&
    !/no-(cache|store)/i.test(call.headers?.get('cache-control') ?? '')
  );
}

/** Callers share a request only if they would also have sent and retried it alike. */
function retrySettingsKey({ options, keepalive }: Work<Response>): string {
  return [options.retries, options.timeout, options.maxWait, options.idempotent, !keepalive].join();
}

function sharingKey({ key, call, work }: Read): string {
  return [key, call.cache, !work.resolveHeaders, retrySettingsKey(work)].join();
}

function serialize(headers: Headers | undefined): string {
  return JSON.stringify([...(headers ?? [])]);
}
