import type { Edge, Flight } from './types.js';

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
  /** The `order` after which the current run began. */
  #runFrom = 0;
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

  /** Ends a run with the refusals from `first` to `last`. Gives the edge, unless they are old news. */
  refused(first: Flight, last: Flight): Edge | undefined {
    const flight = first.order > this.slowedAt ? first : last;
    let edge: Edge | undefined;
    if (flight.order > this.slowedAt) {
      edge = { flight, run: this.between(this.#runFrom, flight.order), since: this.#refusedAt };
      this.slowedAt = this.count;
    }
    if (last.order > this.#runFrom) {
      this.#runFrom = last.order;
      this.#refusedAt = last.sentAt;
    }
    return edge;
  }
}
