import { Tokens } from './tokens.js';
import type { Flight } from './types.js';

/** The pace starts this far below the limit, and is back at it after a horizon of sends. */
const MARGIN = 0.05;
/** The horizon grows from the least to the most as one measurement bears out another. */
const MIN_HORIZON = 3;
const MAX_HORIZON = 90;
const HORIZON_GROWTH = 4;
/** Measurements that differ by less than this share agree. */
const AGREEMENT = 0.25;
/** The horizon is longer by this many sends for each that a refusal's wait throws away. */
const SENDS_PER_LOSS = 8;
/** One refusal cuts the pace to no less than this share, and never below two requests a minute. */
const DEEPEST_CUT = 0.2;
const MIN_RATE = 1 / 30_000;
/** The share of the server's burst that is used. */
const BURST_SHARE = 0.85;
/** From a rate that is only a lower bound, each send adds this much: about two a second. */
const RAMP = 0.0022;
/** The pace doubles no sooner than this, and this many times a refusal's round trip. */
const DOUBLING_MS = 120;
const DOUBLING_LAGS = 3;
/** The search for a rate moves by this factor, and takes depths this close for equal. */
const STEP = 1.02;
const DEPTH_SLACK = 0.05;
/** A send that comes this many gaps after the last was not waiting for the pace. */
const UNUSED_GAPS = 3;
/** A run of no more than this measures the rate only roughly. */
const SHORT_RUN = 10;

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
  /** The limit as it was set at the last edge. */
  #measured = Infinity;
  /** The run that began with the server's bucket empty, and so shows how much it holds. */
  #burstRun: Flight[] = [];
  #burst = 1;
  #sends = 0;
  #horizon = MIN_HORIZON;
  #ramp = 0;
  /** The last refusal came below the limit, with no sign that the limit had fallen. */
  #puzzled = false;

  /** Whether the pace has climbed past a limit that was well measured. */
  get beyondLimit(): boolean {
    return this.#horizon > SHORT_RUN && !this.#ramp && this.value > this.#limit;
  }

  delay(now: number, repeatable: boolean): number {
    if (this.value === Infinity) return 0;
    return this.#tokens.delay(now, repeatable ? this.value : this.#limit * (1 - MARGIN));
  }

  sent(now: number, pressing: boolean): void {
    if (this.value === Infinity) return;
    const tokens = this.#tokens;
    const elapsed = now - tokens.at;
    tokens.take(now, this.value, this.#burst);
    if (!pressing || ++this.#sends <= 0) return;
    // A pace that something else keeps the lane from using has not been put to the test.
    if (tokens.count >= Math.max(1, this.#burst - 1) || elapsed * this.value > UNUSED_GAPS) return;
    const climb = 1 + MARGIN * ((this.#sends / this.#horizon) ** 4 - 1);
    // However far it has to climb, the pace must not outrun the news of a refusal.
    const most = this.value * 2 ** (elapsed / (DOUBLING_MS + DOUBLING_LAGS * this.lag));
    this.value = Math.min(most, this.#limit * climb + this.#ramp * this.#sends);
  }

  /** Lets one request go at once. */
  test(): void {
    this.#tokens.count++;
  }

  /** Starts from a rough figure, after the first refusal since a rest. */
  guess(now: number, run: Flight[], rate: number): void {
    this.#burstRun = run;
    this.#horizon = MIN_HORIZON;
    this.#set(now, rate);
  }

  /** After a closed spell: allows most of `run` again, and only then climbs from `rate`. */
  resume(now: number, run: Flight[], rate: number): void {
    this.guess(now, run, rate);
    this.#tokens.count = this.#burst;
    this.#sends = -run.length;
    this.#horizon += run.length / 3;
    this.#ramp = RAMP;
  }

  /** Measures a run between two refusals `span` ms apart, of which the second asked for `pause`. */
  measure(now: number, run: Flight[], span: number, pause: number): void {
    const pace = this.value;
    // The bucket is full at each refusal, so what it took between them is what leaked out...
    const leak = (run.length + 0.5) / Math.max(1, span);
    let rate = Math.min(pace, Math.max(leak, MIN_RATE, pace * DEEPEST_CUT));
    // ...unless it stood empty for a while. Then the leak is the slowest that fits this run too
    // into the bucket that the first one filled.
    while (rate < pace && depth(run, rate) > depth(this.#burstRun, rate) + DEPTH_SLACK)
      rate *= STEP;

    const puzzled =
      this.#sends < this.#horizon && rate > pace * (1 - 2 * MARGIN) && run.length > SHORT_RUN;
    const agreed = Math.abs(rate / this.#limit - 1) < AGREEMENT;
    const evidence = Math.max(
      agreed ? this.#horizon * HORIZON_GROWTH : 0,
      rate > pace / 2 ? run.length : 0,
    );
    // Twice running, such refusals have some other cause, and must not wear the pace down.
    this.#horizon =
      puzzled && this.#puzzled
        ? MIN_HORIZON * HORIZON_GROWTH
        : Math.min(MAX_HORIZON, Math.max(MIN_HORIZON, evidence)) +
          SENDS_PER_LOSS * (pause + this.lag) * rate;
    this.#puzzled = puzzled;
    this.#set(now, rate);
  }

  /** Lowers the limit to `rate`, and holds the next request, since refusals are still coming in. */
  atMost(now: number, rate: number): void {
    // Requests that queued in the browser did not arrive as they left, so this is rough.
    this.#limit = Math.min(this.#limit, Math.max(rate, this.#measured / 2));
    this.value = Math.min(this.value, this.#limit * (1 - MARGIN));
    this.#tokens.restart(now);
  }

  forget(): void {
    this.#limit = this.value = Infinity;
  }

  #set(now: number, rate: number): void {
    this.#limit = this.#measured = rate;
    this.value = rate * (1 - MARGIN);
    this.#burst = Math.max(1, depth(this.#burstRun, rate) * BURST_SHARE);
    this.#sends = this.#ramp = 0;
    this.#tokens.restart(now);
  }
}
