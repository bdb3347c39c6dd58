import { MAX_LATENCY_MS, type InFlight } from './in-flight.js';
import { Tokens } from './tokens.js';
import type { Flight } from './types.js';

/** A page's ordinary handful leaves at once. */
const HANDFUL = 10;
/** In flight before anything is known. Each one above the server's burst is a refusal. */
const FIRST_WINDOW = 16;
/** A browser has six connections for HTTP/1. One more waits there, so that none stands idle. */
const HTTP1_WINDOW = 7;
/** On a quick link a window is still spread over up to this long, or refusals would come too late. */
const SPREAD_MS = 50;
/** Each such span of an unqueued answer's time adds one to what an answer opens, up to `MAX_GROWTH`. */
const GROWTH_MS = 220;
const MAX_GROWTH = 3;
/** An answer that takes this many times the best latency, plus some noise, has stood in a queue. */
const QUEUED = 1.5;
const NOISE_MS = 20;

/**
 * Widens the window of requests in flight as answers come, and stops once they slow down: more
 * would only queue in the browser or the server, where no priority can reach them.
 */
export class SlowStart {
  readonly #inFlight: InFlight;
  readonly #tokens = new Tokens();
  #window = FIRST_WINDOW;
  /** The milliseconds past which an answer counts as queued. */
  #queued = Infinity;

  constructor(inFlight: InFlight) {
    this.#inFlight = inFlight;
  }

  delay(now: number, repeatable: boolean, http1: boolean): number {
    // The upper half of the window has not been tried yet.
    const tried = Math.max(FIRST_WINDOW, this.#window / 2);
    const window = http1 ? HTTP1_WINDOW : repeatable ? this.#window : tried;
    return Math.max(this.#inFlight.untilBelow(now, window), this.#tokens.delay(now, this.#rate));
  }

  sent(now: number): void {
    this.#tokens.take(now, this.#rate, HANDFUL);
  }

  succeeded(now: number, { sentAt, repeatable, load }: Flight): void {
    const { latency } = this.#inFlight;
    const took = Math.min(now - sentAt, MAX_LATENCY_MS);
    this.#queued = Math.min(this.#queued, QUEUED * latency + NOISE_MS);
    if (took <= this.#queued) {
      if (!repeatable || this.#window > (1 + MAX_GROWTH) * load + FIRST_WINDOW) return;
      // A long wait is mostly the server's work, which a refusal skips, so more can be risked.
      this.#window += Math.min(MAX_GROWTH, Math.max(1, this.#queued / GROWTH_MS));
    } else if (latency > this.#queued) {
      this.#window = Math.max(FIRST_WINDOW, this.#window - 0.5);
      // Slow even with so few in flight: this is the server's own pace, not a queue.
      if (load <= FIRST_WINDOW) this.#queued = Math.min(took, latency) + NOISE_MS;
    }
  }

  /** Spreads a window over most of a round trip, so that the first refusal stops the rest. */
  get #rate(): number {
    const { latency } = this.#inFlight;
    return this.#window / Math.max(0.8 * latency, Math.min(4 * latency, SPREAD_MS));
  }
}
