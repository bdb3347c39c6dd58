/** A shorter episode costs too little to be worth testing for a penalty. */
export const MIN_PENALTY_MS = 5000;

const SECOND = 1000;

/** The periods that people choose, in seconds. Any other is found later, by bisection. */
const ROUND_PERIODS = [0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60];

/** The shortest round period that is longer than `elapsed`, in milliseconds. */
export function nextRoundPeriod(elapsed: number): number {
  const period = ROUND_PERIODS.find((seconds) => seconds * SECOND > elapsed);
  return period ? period * SECOND : elapsed + 5 * SECOND;
}

/**
 * Narrows down a window's period by bisection, with one trial in each window. Times are in
 * milliseconds from a window's first request.
 *
 * Some servers block a client that goes over the limit, so an episode may be a penalty that is far
 * longer than the period. To find out, we fill one window without going over, and then wait much
 * less than the episode lasted.
 */
export class Period {
  /** The shortest period after which the server has accepted requests again. */
  known = 0;
  /** The period to try next. */
  trial = 0;
  /** The longest period after which the server still refused, perhaps as a penalty. */
  #refusedAt = 0;
  /** The longest period that is too short even for a client that was not refused before. */
  #tooShort = 0;

  /** The longest that the server has gone on refusing, a penalty included. */
  get longest(): number {
    return Math.max(this.known, this.#refusedAt);
  }

  /** The server still refused at `refusedAt`, and accepted a request at `acceptedAt`. */
  observe(refusedAt: number, acceptedAt: number, confirmed: boolean): void {
    if (this.trial && this.trial <= this.#refusedAt) {
      // The trial was refused. If the server then recovered on time, refusals carry no penalty.
      const penalized = refusedAt >= this.known;
      this.#tooShort = penalized ? this.trial : Infinity;
      if (penalized) return this.#choose(true);
    }
    const rounded = Math.floor(acceptedAt / 500) * 500;
    this.known = rounded > refusedAt ? rounded : acceptedAt;
    this.#refusedAt = Math.max(this.#refusedAt, refusedAt);
    this.#choose(confirmed);
  }

  /** A whole window has been accepted after the trial period. */
  worked(): void {
    this.known = this.trial;
    this.#choose(true);
  }

  /** The next likely period for a server that still refused at `elapsed`, if there is one. */
  after(elapsed: number): number | undefined {
    const { known } = this;
    // A second more allows for a penalty, which runs from the refusal and not the window's start.
    return [between(this.#refusedAt, known), known, known + SECOND].find(
      (period) => period > elapsed,
    );
  }

  #choose(confirmed: boolean): void {
    const { known } = this;
    const mayBePenalty = this.#tooShort < Infinity && this.#refusedAt >= MIN_PENALTY_MS - SECOND;
    if (!confirmed) this.trial = known;
    else if (!mayBePenalty) this.trial = between(this.#refusedAt, known);
    else if (this.#tooShort) this.trial = between(this.#tooShort, known);
    // After an episode of 10 s, for example, the trials are 3 s and then 1 s.
    else this.trial = Math.max(1, Math.round(known / 3 / SECOND)) * SECOND;
  }
}

/** A whole number of seconds about halfway between two times, or `most` if there is none. */
function between(least: number, most: number): number {
  const middle = Math.max(1, Math.round((least + most) / 2 / SECOND - 0.01)) * SECOND;
  return middle > least && middle < most ? middle : most;
}
