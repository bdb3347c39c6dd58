import { notify } from '../async/notify.js';
import type { Clock } from '../timing/clock.js';
import type { HoldTracker } from './holds.js';
import type { BulkProgress, BulkStatus } from './types.js';

/** Often enough for a progress bar, and seldom enough that drawing it costs little. */
const REPORT_INTERVAL_MS = 100;

/** Keeps a job's state and counts, and tells its listener of changes. */
export class Reporter {
  total: number | undefined;
  #state: BulkProgress['state'] = 'running';
  readonly #counts = { ok: 0, failed: 0, unsent: 0, unknown: 0, finished: 0 };
  readonly #clock: Clock;
  readonly #holds: HoldTracker;
  readonly #listener: ((progress: BulkProgress) => void) | undefined;
  /** How long the job had run, pauses aside, when its state last changed. */
  #ranFor = 0;
  #changedAt: number;
  #stopTimer: (() => void) | undefined;

  constructor(clock: Clock, holds: HoldTracker, listener?: (progress: BulkProgress) => void) {
    this.#clock = clock;
    this.#holds = holds;
    this.#listener = listener;
    this.#changedAt = clock.now();
  }

  get state(): BulkProgress['state'] {
    return this.#state;
  }

  set state(state: BulkProgress['state']) {
    this.#ranFor = this.#runningTime;
    this.#changedAt = this.#clock.now();
    this.#state = state;
    if (this.#ended) this.#report();
    else this.changed();
  }

  get progress(): BulkProgress {
    const hold = this.#state === 'running' ? this.#holds.longest : undefined;
    const timeLeft = this.#timeLeft(hold?.until);
    return { state: this.#state, ...this.#counts, total: this.total, timeLeft, hold };
  }

  count(status: BulkStatus): void {
    this.#counts[status]++;
    this.#counts.finished++;
    this.changed();
  }

  changed(): void {
    if (!this.#listener) return;
    this.#stopTimer ??= this.#clock.after(REPORT_INTERVAL_MS, () => this.#report());
  }

  get #ended(): boolean {
    return this.#state === 'done' || this.#state === 'cancelled';
  }

  get #runningTime(): number {
    return this.#ranFor + (this.#state === 'running' ? this.#clock.now() - this.#changedAt : 0);
  }

  #timeLeft(heldUntil = 0): number | undefined {
    const { finished } = this.#counts;
    if (this.#ended) return 0;
    if (!finished || this.total === undefined) return undefined;
    const atThisPace = (this.#runningTime / finished) * (this.total - finished);
    return atThisPace + Math.max(0, heldUntil - this.#clock.date());
  }

  #report(): void {
    this.#stopTimer?.();
    this.#stopTimer = undefined;
    if (this.#listener) notify(this.#listener, this.progress);
  }
}
