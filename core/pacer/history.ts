import { MAX_LATENCY_MS } from './in-flight.js';
import type { Edge, Flight, Refusals } from './types.js';

/** Between half this many attempts and this many are remembered. */
const REMEMBERED = 4000;
/** After this long with nothing to send, what came before says little of the server's state. */
const REST_MS = 2000;

/** The lane's recent attempts, cut into runs by the refusals between them. */
export class History {
  /** The attempts that have not failed, oldest first. */
  readonly accepted: Flight[] = [];
  /** How many attempts there have been. */
  count = 0;
  /** The `order` of the last attempt to leave before the lane slowed down. */
  slowedAt = 0;
  /** Refusals that nothing has been learned from yet, as more may be on their way. */
  pending: Refusals | undefined;
  /** The `order` after which the current run began, and the run that `pending` ended. */
  #runFrom = 0;
  #edgeFrom = 0;
  #refusedAt: number | undefined;
  /** Until when the lane is known to have had something to send. */
  busyUntil = -Infinity;

  /** Says whether the lane comes from a rest, and if so begins a new run. */
  resumes(now: number): boolean {
    if (now - this.busyUntil <= REST_MS) return false;
    this.#runFrom = this.count;
    this.#refusedAt = undefined;
    return true;
  }

  sent(flight: Flight): void {
    this.count++;
    if (this.accepted.push(flight) > REMEMBERED) this.accepted.splice(0, REMEMBERED / 2);
  }

  failed(flight: Flight): void {
    const index = this.accepted.lastIndexOf(flight);
    if (index >= 0) this.accepted.splice(index, 1);
  }

  /** The attempts accepted between two `order`s. */
  between(after: number, before: number): Flight[] {
    return this.accepted.filter(({ order }) => order > after && order < before);
  }

  /**
   * Ends a run with the refusals from `first` to `last`. If they are news, since they left after the
   * lane last slowed down, it gives what the server accepted before them.
   */
  refused(now: number, first: Flight, last: Flight, pause: number): Flight[] | undefined {
    let run: Flight[] | undefined;
    if (last.order > this.slowedAt) {
      if (first.order <= this.slowedAt) first = last;
      this.pending = { first, last, since: this.#refusedAt, pause, lag: MAX_LATENCY_MS };
      this.#edgeFrom = this.#runFrom;
      this.slowedAt = this.count;
      run = this.between(this.#runFrom, first.order);
    }
    const { pending } = this;
    if (pending && last.order > this.#edgeFrom) {
      if (last.order < pending.first.order) pending.first = last;
      if (last.order > pending.last.order) pending.last = last;
      pending.pause = Math.max(pending.pause, pause);
      pending.lag = Math.min(pending.lag, now - last.sentAt);
    }
    if (last.order > this.#runFrom) {
      if (this.between(this.#runFrom, last.order).length) this.#refusedAt = undefined;
      this.#refusedAt ??= last.sentAt;
      this.#runFrom = last.order;
    }
    return run;
  }

  /** Gives the edge that the pending refusals make. */
  settle(): Edge {
    const refusals = this.pending!;
    const run = this.between(this.#edgeFrom, refusals.last.order);
    const passed = run.filter(({ order }) => order > refusals.first.order).length;
    this.pending = undefined;
    return { ...refusals, run, passed };
  }
}
