import { parseUrl } from '../../core/http/url.js';
import { ATTEMPT_TIMEOUT_MS } from '../../core/timing/attempt-timeout.js';
import { IS_PROGRESSING } from '../../core/scheduler/attempt.js';
import { scheduler } from '../../core/scheduler/shared-scheduler.js';
import type { SendOptions } from '../../core/scheduler/types.js';
import { ResetStreak } from '../base/reset-streak.js';
import { followMotion, nearby, planSoon, type LoadState } from './load-order.js';
import { Motion } from './motion.js';
import { isPermanent } from './is-permanent.js';
import { Recovery } from './recovery.js';
import { setUnloaded } from './unloaded.js';
import { CLOSE, FAR, VISIBLE, unwatchZone, watchZone, type Zone } from './zones.js';

export type { LoadState };
export { loadAll } from './unloaded.js';

/** How often a failed element is tried again without being asked to. */
const MAX_REVIVALS = 12;

export interface LoadOptions extends SendOptions {
  signal: AbortSignal;
  [IS_PROGRESSING]: () => boolean;
}

/** What an element gives its controller. */
export interface Loader {
  /** One of the URLs that it loads, which tells its origin. */
  url(): string;
  /** Loads through `traffic`, with these options and the controller's `priority`. */
  load(options: LoadOptions): Promise<unknown>;
  /**
   * Enters a new state. `outcome` is what `load` gave or threw. While a failed element is tried
   * again by itself, the change `isSilent`: the reader goes on seeing the error until it loads.
   */
  enter(state: LoadState, outcome: unknown, isSilent: boolean): void;
  /** It is wanted now, wherever it is. */
  hurry(isPrinting: boolean): void;
  zoneChanged(): void;
  /** Whether `zoneChanged` is wanted after loading too. */
  followsLoaded: boolean;
}

/** How many of the page's lazy elements have loaded. */
let loadedCount = 0;

/** Starts and cancels an element's download by where it is, and by what else the page needs. */
export class VisibilityController {
  readonly host: Element;
  state: LoadState = 'empty';
  /** Undefined while it is not known. */
  zone?: Zone;
  /** Whether the download has failed before, in which case nothing waits for it. */
  retrying = false;
  /** Whether it waits for a demand, however near it comes. */
  held = false;
  revivals = 0;

  readonly #loader: Loader;
  #box: Element;
  #motion?: Motion;
  #connected = false;
  #download?: AbortController;
  /** Who waits for it to load wherever it is. */
  #demands: ((loaded: boolean) => void)[] = [];
  #demandedZone: Zone = FAR;
  #resets?: ResetStreak;
  /** Set from a failure that may pass until the element shows anything else. */
  #recovery?: Recovery;
  #hasFailed = false;
  /** How it is being tried again behind the error that it shows, if it is. */
  #revival?: 'probe' | 'download';

  constructor(host: Element, loader: Loader) {
    this.host = this.#box = host;
    this.#loader = loader;
  }

  /** The element whose place on the screen counts. It is the host, unless that has no box. */
  get box(): Element {
    return this.#box;
  }

  set box(box: Element) {
    this.#unwatch();
    this.#box = box;
  }

  set connected(connected: boolean) {
    this.#connected = connected;
    // An element that comes back is given a new start, whatever became of the last one.
    const restarts = this.state === 'loading' || (!connected && this.#recovery);
    this.#enter(restarts ? 'waiting' : this.state);
  }

  /** Made on first use, since most elements of a long page never come near. */
  get motion(): Motion {
    return (this.#motion ??= new Motion());
  }

  get url(): string {
    return this.#loader.url();
  }

  get isDemanded(): boolean {
    return this.#demands.length > 0;
  }

  /** 1 on screen, 0 close to it, -1 further ahead. */
  get priority(): number {
    return Math.max(this.zone ?? FAR, this.isDemanded ? this.#demandedZone : FAR) - CLOSE;
  }

  /** Drops the download, as when the element is given something else to load. */
  reset(state: LoadState, outcome?: unknown): void {
    // A recycled row is given another source and another place at once.
    this.#motion = undefined;
    this.revivals = 0;
    this.#hasFailed = false;
    // Whatever state it was in was that of the old source, so the new one is always shown.
    this.state = 'empty';
    this.#enter(state, outcome);
    if (nearby.has(this)) followMotion();
  }

  /** Loads now, at the priority of `zone` or better. Resolves with whether it did load. */
  demand(zone: Zone = VISIBLE, isPrinting = false): Promise<boolean> {
    return new Promise((resolve) => {
      if (!this.isDemanded || zone > this.#demandedZone) this.#demandedZone = zone;
      this.#demands.push(resolve);
      if (this.state === 'loading' && !this.#revival) scheduler.setPriority(this, this.priority);
      else this.#enter(this.state === 'error' || this.#revival ? 'waiting' : this.state);
      if (this.state === 'loading') this.#loader.hurry(isPrinting);
    });
  }

  start(): void {
    if (this.state !== 'waiting') return;
    this.#enter('loading', undefined, this.#revival);
    const { signal } = (this.#download = new AbortController());
    const end = (handle: (outcome: unknown) => void) => (outcome: unknown) => {
      if (signal.aborted) return;
      this.#download = undefined;
      handle(outcome);
      planSoon();
    };
    this.#load(signal).then(
      end((outcome) => this.finish(outcome)),
      end((error) => this.#fail(error as Error)),
    );
  }

  /** It has loaded. */
  finish(outcome?: unknown): void {
    const hadFailed = this.#hasFailed;
    loadedCount++;
    this.#hasFailed = false;
    this.#enter('loaded', outcome);
    planSoon();
    Recovery.loaded(() => this.#origin, hadFailed);
  }

  cancel(): void {
    if (this.state === 'loading' && !this.isDemanded)
      this.#enter('waiting', undefined, this.#revival);
  }

  revive(isProbe: boolean): void {
    if (this.state !== 'error' || !this.#recovery || this.revivals >= MAX_REVIVALS) return;
    this.revivals++;
    this.#motion = undefined;
    this.#enter('waiting', undefined, isProbe ? 'probe' : 'download');
    followMotion();
  }

  reconnected(): void {
    if (this.state === 'error' || this.#revival) this.reset('waiting');
  }

  /** Counts a sign-in or sign-out, and says whether the element may still load again by itself. */
  countReset(): boolean {
    return (this.#resets ??= new ResetStreak()).add();
  }

  get #origin(): string {
    return parseUrl(this.url, this.host.baseURI)?.origin ?? '';
  }

  async #load(signal: AbortSignal): Promise<unknown> {
    const onSend = (attempt: number): void => {
      this.retrying ||= attempt > 1;
      if (this.retrying) planSoon();
    };
    // On HTTP/1.1 a request may stand in the browser's own queue, which moves as others finish.
    let seen = loadedCount;
    const isProgressing = (): boolean => seen < (seen = loadedCount);
    const retries = this.#revival === 'probe' ? 0 : undefined;
    const timeout = ATTEMPT_TIMEOUT_MS;
    return this.#loader.load({
      id: this,
      timeout,
      [IS_PROGRESSING]: isProgressing,
      retries,
      signal,
      onSend,
    });
  }

  #fail(error: Error): void {
    // Signing in or out is no fault of the element's, which asks again.
    if (error.name === 'ResetError' && this.countReset()) return this.#enter('waiting');
    const origin = this.#origin;
    this.#hasFailed = true;
    if (origin && !isPermanent(error, new URL(this.url, this.host.baseURI)))
      this.#recovery = Recovery.join(origin, this);
    else this.#leaveRecovery();
    this.#enter('error', error, this.#revival);
  }

  #leaveRecovery(): void {
    this.#recovery?.leave(this);
    this.#recovery = undefined;
  }

  #enter(state: LoadState, outcome?: unknown, revival?: 'probe' | 'download'): void {
    if (this.#download) planSoon();
    this.#download?.abort();
    this.#download = undefined;
    const changed = state !== this.state || state === 'empty' || (this.#revival && !revival);
    this.state = state;
    this.retrying = !!revival;
    this.#revival = state === 'error' ? undefined : revival;
    if (state !== 'error' && !revival) this.#leaveRecovery();
    const pending = this.#connected && (state === 'waiting' || state === 'loading');
    this.#watch();
    setUnloaded(this, pending || (this.#connected && state === 'error'));
    if (!pending) for (const resolve of this.#demands.splice(0)) resolve(state === 'loaded');
    if (changed) this.#loader.enter(state, outcome, !!revival);
    if (this.isDemanded) this.start();
  }

  #watch(): void {
    const pending = this.state === 'waiting' || this.state === 'loading';
    if (this.#connected && (pending || this.#recovery || this.#loader.followsLoaded))
      watchZone(this.#box, this.#onZone);
    else this.#unwatch();
    const competes = pending && this.zone && (!this.held || this.state === 'loading');
    nearby[competes ? 'add' : 'delete'](this);
  }

  #unwatch(): void {
    unwatchZone(this.#box);
    this.zone = undefined;
  }

  readonly #onZone = (zone: Zone): void => {
    const cameIntoView = zone === VISIBLE && this.zone !== undefined && this.zone !== VISIBLE;
    if (this.zone === FAR && zone) this.#motion = new Motion(performance.now());
    this.zone = zone;
    if (!zone) this.cancel();
    if (cameIntoView) this.revive(true);
    if (this.state === 'loading') scheduler.setPriority(this, this.priority);
    this.#watch();
    this.#loader.zoneChanged();
    planSoon(true);
  };
}
