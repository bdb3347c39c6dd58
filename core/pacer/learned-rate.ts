import { Tokens } from './tokens.js';
import { P } from './tune.js';
import type { Flight } from './types.js';

/** Two requests a minute. */
const MIN_RATE = 1 / 30_000;

/** How deep a bucket that leaks at `rate` must be to take a run. */
function depth(run: Flight[], rate: number): number {
  let level = 0;
  let deepest = 1;
  let last = -Infinity;
  for (const { sentAt } of run) {
    level = Math.max(0, level - (sentAt - last) * rate) + 1;
    deepest = Math.max(deepest, level);
    last = sentAt;
  }
  return deepest;
}

/**
 * Finds the rate of a leaky or token bucket, keeps a little below it, and now and then climbs past
 * it to see whether it has risen. Rates are in requests a millisecond.
 */
export class LearnedRate {
  /** The pace in force. */
  value = Infinity;
  /** A refusal's round trip, in milliseconds. */
  lag = 0;
  readonly #tokens = new Tokens();
  #limit = Infinity;
  /** The run that began with the server's bucket empty, and so shows how much it holds. */
  #burstRun: Flight[] = [];
  #burst = 1;
  /** The pace is back at the limit after `#horizon` sends, and then climbs ever faster. */
  #sends = 0;
  #horizon = P.k0;
  #ramp = 0;

  delay(now: number, repeatable: boolean): number {
    if (this.value === Infinity) return 0;
    return this.#tokens.delay(now, repeatable ? this.value : this.#limit * P.margin);
  }

  sent(now: number, pressing: boolean): void {
    if (this.value === Infinity) return;
    const elapsed = now - this.#tokens.at;
    this.#tokens.take(now, this.value, this.#burst);
    if (!pressing || ++this.#sends <= 0) return;
    // A pace that something else keeps the lane from using has not been put to the test.
    if (this.#tokens.count >= 1 && this.#tokens.count >= this.#burst - 1) return;
    const climb = P.margin + P.rise * (this.#sends / this.#horizon) ** 3;
    // However far it has to climb, the pace must not outrun the news of a refusal.
    const most = this.value * 2 ** (elapsed / (P.dbl + P.dblc * this.lag));
    this.value = Math.min(most, this.#limit * climb + this.#ramp * this.#sends);
  }

  /** Lets one request go at once. */
  test(): void {
    this.#tokens.count++;
  }

  /** Starts from a rough figure, after the first refusal since a rest. */
  guess(now: number, run: Flight[], rate: number): void {
    this.#burstRun = run;
    this.#horizon = P.k0;
    this.#set(now, rate);
  }

  /** After a closed spell: allows most of `run` again, then climbs from a rate that is surely safe. */
  resume(now: number, run: Flight[], rate: number): void {
    this.guess(now, run, rate);
    this.#tokens.count = this.#burst;
    this.#sends = -run.length;
    this.#horizon += run.length * P.rk;
    this.#ramp = P.ramp / 1000;
  }

  /** Measures a run between two refusals `span` ms apart. `pause` is the wait that the second asked for. */
  measure(now: number, run: Flight[], span: number, pause: number): void {
    // The bucket is full at each refusal, so what it took between them is what leaked out...
    let rate = Math.min(this.value, Math.max(MIN_RATE, (run.length + 0.5) / Math.max(1, span)));
    // ...or less, if it stood empty: then the leak is the slowest that fits both runs in one bucket.
    while (rate < this.value && depth(run, rate) > depth(this.#burstRun, rate) + P.slack)
      rate *= 1.02;

    const steady = Math.abs(rate / this.#limit - 1) < P.same;
    const trusted = Math.max(P.k0, run.length, steady ? this.#horizon * P.kmul : 0);
    this.#horizon = Math.min(P.kmax, trusted) + P.cost * (pause + this.lag) * rate;
    const short = rate < this.value * P.short;
    this.#set(now, rate);
    // So far below the pace that was refused, the figure may be no more than a lower bound.
    if (pause && short) this.#ramp = P.ramp2 / 1000;
  }

  atMost(rate: number): void {
    this.#limit = Math.min(this.#limit, rate);
    this.value = Math.min(this.value, rate * P.margin);
  }

  forget(): void {
    this.#limit = this.value = Infinity;
  }

  #set(now: number, rate: number): void {
    this.#limit = rate;
    this.value = rate * P.margin;
    this.#burst = Math.max(1, depth(this.#burstRun, rate) * P.credit);
    this.#sends = this.#ramp = this.#tokens.count = 0;
    this.#tokens.at = now;
  }
}
