import { ATTEMPT_TIMEOUT_MS } from '../../core/timing/attempt-timeout.js';
import { scheduler } from '../../core/scheduler/shared-scheduler.js';
import type { SendOptions } from '../../core/scheduler/types.js';
import { wait } from '../../core/async/wait.js';
import { followMotion, nearby, planSoon } from './load-order.js';
import { Motion } from './motion.js';
import { policiesReady } from '../base/policies-ready.js';
import { ResetStreak } from '../base/reset-streak.js';
import { CLOSE, FAR, VISIBLE, unwatchZone, watchZone, type Zone } from './zones.js';

export type LoadState = 'empty' | 'waiting' | 'loading' | 'loaded' | 'error';

export interface LoadOptions extends SendOptions {
  signal: AbortSignal;
  /** 1 on screen, 0 close to it, -1 further ahead. */
  priority: number;
}

/** What an element gives its controller. */
export interface Loader {
  /** Loads through `traffic`, with these options. */
  load(options: LoadOptions): Promise<unknown>;
  /** Shows a new state. `outcome` is what `load` gave or threw. */
  show(state: LoadState, outcome?: unknown): void;
  /** Where given, it is called on each change of zone, even after loading. */
  follow?: () => void;
}

/** Every controller in the document that has something left to load. */
const unloaded = new Set<VisibilityController>();

/**
 * Loads every lazy image, video and content in the document now, as before printing or taking a
 * screenshot. Resolves once each has loaded or failed.
 */
export async function loadAll(): Promise<void> {
  const tried = new Set<VisibilityController>();
  const untried = (): VisibilityController[] => [...unloaded].filter((each) => !tried.has(each));
  do {
    const batch = untried();
    for (const each of batch) tried.add(each);
    await Promise.all(batch.map((each) => each.demand(FAR)));
    // Elements just added or changed, by the page or by loaded content, have yet to update.
    await wait(0);
  } while (untried().length);
}

function onPageEvent({ type }: Event): void {
  if (type === 'beforeprint') void loadAll();
  else for (const each of unloaded) if (each.state === 'error') each.reset('waiting');
}

/** Starts and cancels an element's download by where it is, and by what else the page needs. */
export class VisibilityController {
  readonly host: Element;
  state: LoadState = 'empty';
  /** Undefined while it is not known. */
  zone?: Zone;
  motion = new Motion();
  /** Whether the download has failed before, in which case nothing waits for it. */
  retrying = false;
  /** Whether it waits for a demand, however near it comes. */
  held = false;

  readonly #loader: Loader;
  #connected = false;
  #download?: AbortController;
  /** Who waits for it to load wherever it is. */
  #demands: ((loaded: boolean) => void)[] = [];
  #demandedZone: Zone = FAR;
  #resets?: ResetStreak;

  constructor(host: Element, loader: Loader) {
    this.host = host;
    this.#loader = loader;
  }

  set connected(connected: boolean) {
    this.#connected = connected;
    this.#enter(this.state === 'loading' ? 'waiting' : this.state);
  }

  /** Drops the download, as when the element is given something else to load. */
  reset(state: LoadState, outcome?: unknown): void {
    // A recycled row is given another source and another place at once.
    this.motion = new Motion();
    // Whatever state it was in was that of the old source, so the new one is always shown.
    this.state = 'empty';
    this.#enter(state, outcome);
    if (nearby.has(this)) followMotion();
  }

  /** Loads now, at the priority of `zone` or better. Resolves with whether it did load. */
  demand(zone: Zone = VISIBLE): Promise<boolean> {
    return new Promise((resolve) => {
      if (!this.#demands.length || zone > this.#demandedZone) this.#demandedZone = zone;
      this.#demands.push(resolve);
      if (this.state === 'loading') scheduler.setPriority(this, this.priority);
      else this.#enter(this.state === 'error' ? 'waiting' : this.state);
    });
  }

  start(): void {
    if (this.state !== 'waiting') return;
    this.#enter('loading');
    const { signal } = (this.#download = new AbortController());
    const end = (state: LoadState) => (outcome: unknown) => {
      if (signal.aborted) return;
      this.#download = undefined;
      // Signing in or out is no fault of the element's, which asks again.
      const wasReset = state === 'error' && (outcome as Error).name === 'ResetError';
      this.#enter(wasReset && this.countReset() ? 'waiting' : state, outcome);
      planSoon();
    };
    this.#load(signal).then(end('loaded'), end('error'));
  }

  /** Counts a sign-in or sign-out, and says whether the element may still load again by itself. */
  countReset(): boolean {
    return (this.#resets ??= new ResetStreak()).add();
  }

  cancel(): void {
    if (this.state === 'loading' && !this.#demands.length) this.#enter('waiting');
  }

  get priority(): number {
    return Math.max(this.zone ?? FAR, this.#demands.length && this.#demandedZone) - CLOSE;
  }

  async #load(signal: AbortSignal): Promise<unknown> {
    if (!this.#demands.length) await policiesReady(this.host);
    signal.throwIfAborted();
    const onSend = (attempt: number): void => {
      this.retrying = attempt > 1;
      if (this.retrying) planSoon();
    };
    return this.#loader.load({
      id: this,
      priority: this.priority,
      timeout: ATTEMPT_TIMEOUT_MS,
      signal,
      onSend,
    });
  }

  #enter(state: LoadState, outcome?: unknown): void {
    if (this.#download) planSoon();
    this.#download?.abort();
    this.#download = undefined;
    this.retrying = false;
    const changed = state !== this.state || state === 'empty';
    this.state = state;
    const pending = this.#connected && (state === 'waiting' || state === 'loading');
    this.#watch(pending);
    this.#register(pending || (this.#connected && state === 'error'));
    if (!pending) for (const resolve of this.#demands.splice(0)) resolve(state === 'loaded');
    if (changed) this.#loader.show(state, outcome);
    if (this.#demands.length) this.start();
  }

  #watch(pending: boolean): void {
    if (pending || (this.#connected && this.#loader.follow)) {
      watchZone(this.host, this.#onZone);
    } else {
      unwatchZone(this.host);
      this.zone = undefined;
    }
    const competes = pending && this.zone && (!this.held || this.state === 'loading');
    nearby[competes ? 'add' : 'delete'](this);
  }

  readonly #onZone = (zone: Zone): void => {
    if (this.zone === FAR && zone) this.motion = new Motion(performance.now());
    this.zone = zone;
    if (!zone) this.cancel();
    if (this.state === 'loading') scheduler.setPriority(this, this.priority);
    this.#watch(this.state === 'waiting' || this.state === 'loading');
    this.#loader.follow?.();
    planSoon(true);
  };

  /** Keeps the page's listeners for as long as anything is left to load. */
  #register(isUnloaded: boolean): void {
    const before = unloaded.size;
    unloaded[isUnloaded ? 'add' : 'delete'](this);
    if (!before === !unloaded.size) return;
    for (const type of ['beforeprint', 'online']) {
      window[isUnloaded ? 'addEventListener' : 'removeEventListener'](type, onPageEvent);
    }
  }
}
