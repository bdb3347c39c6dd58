import type { Ticket } from './types.js';

/** Against starvation, every tenth send may go to a request that has waited five seconds. */
const OLDEST_TURN = 10;
const STARVED_MS = 5000;

/** A line's tickets by the time that they joined it, for when that counts for more than priority. */
export class Seniority {
  /** Oldest first. */
  readonly #tickets = new Set<Ticket>();
  /** Kept between uses, since V8 steps over every deleted entry to find a set's first. */
  #byAge = this.#tickets.values();
  #first: Ticket | undefined;
  #admitted = 0;

  add(ticket: Ticket): void {
    this.#tickets.add(ticket);
  }

  delete(ticket: Ticket): void {
    this.#tickets.delete(ticket);
    if (ticket === this.#first) this.#first = undefined;
  }

  /** Counts an admission, and gives a ticket whose turn it is because it has been passed for too long. */
  starved(admitted: Ticket, now: number): Ticket | undefined {
    const oldest = ++this.#admitted % OLDEST_TURN ? undefined : this.#oldest;
    const passed = oldest && oldest.priority < admitted.priority;
    return passed && now - oldest.since >= STARVED_MS ? oldest : undefined;
  }

  /**
   * A better probe of the server than the head of the line, if there is one. A probe should survive
   * a failure, and should not be a URL that has just failed and may itself be at fault.
   */
  probe({ resend, applicant: { tried } }: Ticket): Ticket | undefined {
    if (resend === 'always' && !tried) return undefined;
    for (const ticket of this.#tickets) if (ticket.resend === 'always') return ticket;
    return tried ? this.#oldest : undefined;
  }

  get #oldest(): Ticket | undefined {
    while (this.#tickets.size && !this.#first) {
      this.#first = this.#byAge.next().value;
      if (!this.#first) this.#byAge = this.#tickets.values();
    }
    return this.#first;
  }
}
