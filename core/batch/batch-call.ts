/*
 * One batch is one call of the scheduler, which further reads join while it waits in line. Its URL
 * is written only when it leaves, so it needs no timer, and a longer wait makes a fuller batch.
 */
import { forwardAbort } from '../async/forward-abort.js';
import { onAbort } from '../async/on-abort.js';
import type { SharedCall } from '../cache/shared-call.js';
import type { Internals } from '../fetch/internals.js';
import type { Read, Started } from '../fetch/reads.js';
import { discard } from '../http/body.js';
import { resolveTarget, type Target } from '../http/url.js';
import type { Attempt } from '../scheduler/attempt.js';
import type { Call, Work } from '../scheduler/call.js';
import { itemResponse } from './item-response.js';
import { loadBatch, type BatchFunction, type Loaded } from './load-batch.js';
import { Member } from './member.js';
import { encodeId, urlFor, type Pattern } from './pattern.js';
import type { Shape } from './read-items.js';

/** Some proxies and servers refuse a URL of about this length. */
const MAX_URL_LENGTH = 2000;

/** The statuses with which limiters refuse. A batch that gets one waits in line again. */
const REFUSALS = [429, 503, 529];

/** After this many other server errors, a batch is not retried: the single route may well be healthy. */
const MAX_SERVER_ERRORS = 2;

/** What one `batch()` has stated. */
export interface Settings extends Shape {
  max: number;
  /** Unset where the author gave a function. */
  src: Pattern | undefined;
  load: BatchFunction;
  internals: () => Internals;
  /** Called when the batch route is broken, with the reason if that is an answer that cannot be read. */
  onBroken: (mistake?: Error) => void;
}

/** Whether an id is short enough for a batch's URL at all. */
export function fitsAlone(id: string, { src }: Settings): boolean {
  return !src || urlFor(src, [id]).length < MAX_URL_LENGTH;
}

export class BatchCall {
  readonly #settings: Settings;
  /** Told whether the batch takes further reads. */
  readonly #setOpen: (open: boolean) => void;
  /** The members that still have callers, each with the undo of the watch on its signal. */
  readonly #members = new Map<Member, () => void>();
  readonly #controller = new AbortController();
  /** The member whose own request got a response, for each attempt that had only one member. */
  readonly #owners = new WeakMap<Response, Member>();
  #call: Call<Loaded | Response> | undefined;
  /** The member whose own request was the last attempt. */
  #lastAlone: Member | undefined;
  #target: Target | undefined;
  #targetIsStale = true;
  /** The characters that the ids take in the URL, with a comma for each. */
  #idsLength = 0;
  #serverErrors = 0;

  constructor(settings: Settings, setOpen: (open: boolean) => void) {
    this.#settings = settings;
    this.#setOpen = setOpen;
    // At once, so that a read made straight after a `reset()` joins nothing from before it.
    onAbort(this.#controller.signal, () => {
      for (const member of this.#end()) {
        member.shared.abort(this.#controller.signal.reason);
        member.reject(this.#controller.signal.reason);
      }
    });
  }

  hasRoomFor(id: string): boolean {
    const { max, src } = this.#settings;
    if (this.#members.size >= max) return false;
    return !src || urlFor(src, [id]).length + this.#idsLength < MAX_URL_LENGTH;
  }

  /** Takes a read in. The first one puts the batch in line. */
  add(id: string, read: Read, shared: SharedCall<Response>): Started {
    const { scheduler } = this.#settings.internals();
    const join: Started[0] = (caller) => scheduler.join(this.#call!, caller);
    const member = new Member(id, read, shared, join);
    this.#members.set(
      member,
      onAbort(shared.signal, () => this.#remove(member)),
    );
    this.#idsLength += encodeId(id).length + 1;
    this.#targetIsStale = true;
    if (this.#call) join(read.caller);
    else this.#start(read);
    return [(caller) => member.join(caller), member.result];
  }

  #start({ work, caller }: Read): void {
    const target = (): Target => this.#currentTarget();
    const batchWork: Work<Loaded | Response> = {
      ...work,
      get target() {
        return target();
      },
      perform: (attempt) => this.#perform(attempt),
    };
    const { scheduler } = this.#settings.internals();
    const [call, result] = scheduler.start(batchWork, caller, this.#controller);
    this.#call = call;
    this.#targetIsStale = true;
    result.then(
      (outcome) => this.#deliver(outcome),
      (error) => this.#fail(error),
    );
  }

  #remove(member: Member): void {
    const { reason } = member.shared.signal as { reason: unknown };
    this.#members.delete(member);
    this.#idsLength -= encodeId(member.id).length + 1;
    this.#targetIsStale = true;
    member.reject(reason);
    if (!this.#members.size) this.#controller.abort(reason);
  }

  /**
   * The URL that would be asked for now. The scheduler first sees the batch URL, and so puts the
   * call on that route. From then on a lone read has its own URL, unless other policies cover that.
   */
  #currentTarget(): Target {
    const [first] = this.#members.keys();
    if (!first || !this.#targetIsStale) return this.#target!;
    this.#targetIsStale = false;
    const { src } = this.#settings;
    const own = first.read.work.target;
    const together = src ? resolveTarget('src', urlFor(src, this.#ids())) : own;
    const isAlone =
      this.#call && this.#members.size === 1 && this.#lane(own) === this.#lane(together);
    return (this.#target = isAlone ? own : together);
  }

  async #perform(attempt: Attempt): Promise<Loaded | Response> {
    this.#setOpen(false);
    // An `onSend` may have aborted the last caller.
    attempt.signal.throwIfAborted();
    const members = [...this.#members.keys()];
    for (const { read } of members) read.onAttempt?.(attempt);
    const first = members[0]!;
    const { read } = first;
    this.#targetIsStale = true;
    const target = this.#currentTarget();
    this.#lastAlone = members.length === 1 && target === read.work.target ? first : undefined;
    if (this.#lastAlone) {
      const response = await read.work.perform(attempt);
      this.#owners.set(response, first);
      this.#reopenIfRefused(response, attempt);
      return response;
    }

    const internals = this.#settings.internals();
    const loading = { ...this.#settings, internals, read, lane: this.#lane(target) };
    const loaded = await loadBatch(this.#ids(), attempt, loading);
    const { response, mistake } = loaded;
    if (mistake) this.#settings.onBroken(mistake);
    if (!response || response.ok || this.#reopenIfRefused(response, attempt)) return loaded;
    if (response.status >= 500 && ++this.#serverErrors >= MAX_SERVER_ERRORS) {
      this.#call!.work.once = true;
      this.#settings.onBroken();
    }
    return loaded;
  }

  #reopenIfRefused({ status }: Response, { signal }: Attempt): boolean {
    const isRefused = REFUSALS.includes(status);
    if (isRefused && !signal.aborted) this.#setOpen(true);
    return isRefused;
  }

  /** Gives each member its item. One that has none is asked for singly: no status is made up. */
  #deliver(outcome: Loaded | Response): void {
    const { scheduler, reads } = this.#settings.internals();
    const isOwn = outcome instanceof Response;
    const { items, response }: Loaded = isOwn ? { response: outcome } : outcome;
    const owner = isOwn ? this.#owners.get(outcome) : undefined;
    if (!owner || !this.#members.has(owner)) discard(response);
    let answered = 0;
    for (const member of this.#end()) {
      const { work } = member.read;
      const json = items?.get(member.id);
      if (member === owner) {
        // Its callers can still abort while the body arrives.
        forwardAbort(member.shared.signal, this.#controller);
        member.resolve(response!);
      } else if (json === undefined) {
        member.sendSingly(reads);
      } else {
        member.resolve(itemResponse(work.target.url, json, response));
        if (!answered++) continue;
        const lane = scheduler.lanes.get(scheduler.policies.rulesFor(this.#target!));
        scheduler.metrics.record('batched', { id: scheduler.nextId(), work }, lane);
      }
    }
  }

  #fail(error: unknown): void {
    const { reads } = this.#settings.internals();
    for (const member of this.#end()) {
      if (member === this.#lastAlone) member.reject(error);
      else member.sendSingly(reads);
    }
  }

  /** Closes the batch for good, and hands over the members that are left. */
  #end(): Member[] {
    const members = [...this.#members.keys()];
    for (const unwatch of this.#members.values()) unwatch();
    this.#members.clear();
    this.#setOpen(false);
    return members;
  }

  #ids(): string[] {
    return [...new Set([...this.#members.keys()].map(({ id }) => id))];
  }

  /** Two URLs have the same lane exactly when the same policies cover them. */
  #lane(target: Target): string {
    return this.#settings.internals().scheduler.policies.rulesFor(target).lane;
  }
}
