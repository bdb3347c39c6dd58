/*
 * Brings failed elements back once their server is.
 *
 * A few of those in view are tried again after growing delays. When one loads, every other failed
 * element of that origin gets another go. A missing file looks just like an outage, so both the
 * rounds and each element's tries are limited.
 */
import { systemClock } from '../../core/timing/clock.js';
import { VISIBLE, type Zone } from './zones.js';

/** The seconds before each round of probes: nearly ten minutes in all. */
const ROUND_DELAYS = [2, 3, 5, 10, 15, 30, 30, 60, 120, 300];
/** More than one, so that a missing file does not hide the server's return from its neighbours. */
const PROBES_PER_ROUND = 3;

/** An element that shows an error. */
export interface Failed {
  readonly zone?: Zone;
  /** How often it has been tried again without being asked to. */
  readonly revivals: number;
  /** Tries again behind the error that it shows. A probe is a single request. */
  revive(isProbe: boolean): void;
}

/** A recovery exists only while an element of its origin shows an error. */
const recoveries = new Map<string, Recovery>();

export class Recovery {
  readonly #origin: string;
  readonly #failed = new Set<Failed>();
  #round = 0;
  #stopTimer?: () => void;
  /** Whether a first download that succeeds may bring this round's probes forward. */
  #mayProbeEarly = true;

  /** Takes on an element that has failed, for the first time or again. */
  static join(origin: string, element: Failed): Recovery {
    const recovery = recoveries.get(origin) ?? new Recovery(origin);
    recoveries.set(origin, recovery);
    recovery.#failed.add(element);
    recovery.#scheduleRound();
    return recovery;
  }

  /** An element has loaded. `origin` is called only if some element is waiting for such news. */
  static loaded(origin: () => string, hadFailed: boolean): void {
    const recovery = recoveries.size ? recoveries.get(origin()) : undefined;
    if (!recovery) return;
    if (hadFailed) {
      recovery.#round = 0;
      for (const element of recovery.#failed) element.revive(false);
    } else if (recovery.#mayProbeEarly) {
      recovery.#mayProbeEarly = false;
      recovery.#probe();
    }
  }

  private constructor(origin: string) {
    this.#origin = origin;
  }

  leave(element: Failed): void {
    this.#failed.delete(element);
    if (this.#failed.size) return;
    this.#stopTimer?.();
    recoveries.delete(this.#origin);
  }

  #scheduleRound(): void {
    const delay = ROUND_DELAYS[this.#round];
    if (!delay) return;
    this.#stopTimer ??= systemClock.after(delay * 1000, () => {
      this.#stopTimer = undefined;
      this.#round++;
      this.#mayProbeEarly = true;
      // A probe that fails joins again, which schedules the next round.
      this.#probe();
    });
  }

  #probe(): void {
    const inView = [...this.#failed].filter(({ zone }) => zone === VISIBLE);
    inView.sort((one, other) => one.revivals - other.revivals);
    for (const element of inView.slice(0, PROBES_PER_ROUND)) element.revive(true);
  }
}
