import { ConcurrencyCap } from './concurrency-cap.js';
import type { History } from './history.js';
import type { InFlight } from './in-flight.js';
import { depth, leak } from './leaky-bucket.js';
import { LearnedWindow } from './learned-window.js';
import { Pace } from './pace.js';
import { ROUNDING_MS } from './read-answer.js';
import type { Edge, Flight } from './types.js';

/** A burst that left all at once is taken to have lasted at least this long. */
const MIN_SPAN_MS = 30;
/** A refusal with no success since the last one cuts the limit to this share. */
const MISS_CUT = 0.9;
/** A first guess is cut to no less than this share. */
const DEEPEST_CUT = 0.1;
/** The share of the server's burst that is used. */
const BURST_SHARE = 0.85;
/** Meeting a cap or a window again is as good evidence as any run. */
const SURE = Infinity;
/** A refusal is expected past a limit that is at least this sure. */
const SOME_TRUST = 0.1;
/** A confirmed window is kept to for at least this many periods. */
const HELD_WINDOWS = 3;
/** A suspected cap is kept to for this many sends, so that a rate has time to show. */
const CAP_PATIENCE = 4;
/** Refusals that last this many gaps of the pace are no full bucket, but a closed spell. */
const CLOSED_GAPS = 2.5;
/** A server that was closed for longer may close for long again. */
const SHUT_MS = 300;
/** A replay takes this much longer than its run, so that a bucket takes more than a window would. */
const REPLAY_EXTRA_MS = 150;
/** A run that took longer was not a burst, and keeping to its timing would only hold the lane back. */
const MAX_BURST_MS = 3000;
/** The climb after a pause starts from this many a pause, or it would take long to get anywhere. */
const FEWEST_A_PAUSE = 4;

const spanOf = (run: Flight[]): number => (run[0] ? run.at(-1)!.sentAt - run[0].sentAt : 0);

/**
 * What the refusals say of the server's limit: that it is a cap, a window, or else a bucket. A cap
 * or a window holds requests back by itself. The pace spaces them for a bucket, and is also how any
 * of the three is tried for more.
 */
export class LearnedLimit {
  readonly pace = new Pace();
  /** The server has been seen to close for a spell after a run, and to open again. */
  shuts = false;
  readonly #history: History;
  readonly #inFlight: InFlight;
  readonly #cap = new ConcurrencyCap();
  readonly #window = new LearnedWindow();
  /** A cap that is only suspected no longer holds requests back. */
  #capLifted = false;
  /** What the server accepted before it last refused. */
  #lastRun: Flight[] = [];
  /** A run that began with the server's bucket empty, and so shows how much it holds. */
  #burst: Flight[] = [];
  /** The latest moment at which the server is known to have refused. */
  #closedAt = 0;
  /** It seems to accept nothing for now, so its next success begins a window. */
  #closed = false;
  /** The sends since the last edge or reopening, if there has been one. */
  #sends = Infinity;

  constructor(history: History, inFlight: InFlight) {
    this.#history = history;
    this.#inFlight = inFlight;
  }

  /** Requests a second. */
  get rate(): number {
    return this.#cap.confirmed ? Infinity : 1000 * this.pace.value;
  }

  get concurrency(): number {
    return this.#cap.confirmed ? this.#cap.value : Infinity;
  }

  /** Whether the next request may find the server closed: it follows an edge, a replay or a window. */
  get unsure(): boolean {
    const { size, confirmed } = this.#window;
    return confirmed ? this.#sends % size === 0 : this.#sends === size;
  }

  /** Whether a request went as far as a limit that has been found, so that a refusal is no surprise. */
  expects({ load }: Flight): boolean {
    return load >= this.#cap.value || (this.pace.climbing && this.pace.trust > SOME_TRUST);
  }

  delay(now: number, repeatable: boolean): number {
    const cap = this.#cap;
    const window = this.#window;
    const paced = this.pace.delay(now, repeatable);
    const counted = Math.max(
      window.confirmed || this.#sends < window.size ? window.delay(now, this.#history.accepted) : 0,
      this.#capLifted && repeatable ? 0 : this.#inFlight.untilBelow(now, cap.value),
    );
    if (!cap.confirmed && !window.confirmed) return Math.max(paced, counted);
    return repeatable && this.pace.climbing ? Math.min(paced, counted) : counted;
  }

  sent(flight: Flight): void {
    const { pace } = this;
    const { value, confirmed } = this.#cap;
    const capPace = value / this.#inFlight.latency;
    const due = ++this.#sends > this.#window.size + CAP_PATIENCE && flight.load >= value;
    if (due && !confirmed && !this.#capLifted && flight.backlog && pace.repays(flight, capPace)) {
      // From the cap's own pace, since a sudden step would be refused by a rate as well.
      this.#capLifted = true;
      pace.set(flight.sentAt, Math.min(pace.value, capPace));
      pace.hold = 0;
    }
    pace.sent(flight);
  }

  /** There is nothing to play again when the server reopens. */
  forgetRun(): void {
    this.#lastRun = [];
  }

  /**
   * Learns from an edge, and says whether the server looks set to stay closed: it was due to open,
   * after a pause or by the window's period, and has not. `stated` is the policy's rate.
   */
  refused(now: number, edge: Edge, stated: number): boolean {
    const { pace } = this;
    const { first, last, since, passed, pause, lag } = edge;
    const { accepted } = this.#history;
    const cap = this.#cap;
    const window = this.#window;
    const wasWindow = window.confirmed;
    let { run } = edge;
    this.#closedAt = last.sentAt + Math.max(0, pause - ROUNDING_MS);
    if (!run.length) return this.#missed(edge);

    if (wasWindow) {
      // Only the last window's worth says anything new. With none begun, the next is late to open.
      const odd = run.length % window.size;
      this.#closed = !odd && !pace.climbing;
      if (this.#closed) return true;
      run = accepted.slice(-odd || -window.size);
    }
    this.#lastRun = run;
    this.#sends = 0;
    this.#closed = this.#capLifted = false;
    pace.lag = lag;
    pace.cost = pause + lag;
    pace.burst = 1;
    const openAt = last.sentAt + pace.cost;

    if (cap.refused(edge, accepted)) {
      window.forget();
      pace.set(now, cap.value / this.#inFlight.latency, SURE);
      return false;
    }
    if (window.refused(passed ? 0 : run.length)) {
      cap.value = Infinity;
      window.time(run[0]!.sentAt, this.#closedAt, openAt);
      if (window.confirmed) pace.set(now, window.size / window.period, SURE);
      pace.hold += HELD_WINDOWS * window.size;
      return false;
    }

    const fresh = since === undefined || pace.value === Infinity || wasWindow;
    this.#capLifted = !fresh;
    // Those that slipped in among the refusals may have arrived much later than they left.
    if (fresh) this.#burst = run.slice(0, run.length - passed);

    if (fresh && stated < Infinity) pace.set(now, stated / 1000);
    else if (fresh && pause) {
      // All burst and no steady pace: there is no rate in it to measure.
      this.#replay(openAt, 0, Math.max(run.length, FEWEST_A_PAUSE) / (openAt - run[0]!.sentAt));
    } else if (fresh) {
      const guess = run.length / Math.max(spanOf(run), this.#inFlight.latency, MIN_SPAN_MS);
      // While requests are refused, no more get through than leak out, if they arrive as they left.
      const most = (passed + 1) / (last.sentAt - first.sentAt);
      pace.set(now, Math.min(guess, Math.max(most, guess * DEEPEST_CUT)));
    } else this.#measure(edge);
    return false;
  }

  /** A request that left after the last edge has succeeded. */
  succeeded(): void {
    if (!this.#closed) return;
    const { accepted, slowedAt } = this.#history;
    const window = this.#window;
    const sent = this.#history.between(slowedAt, Infinity);
    const openAt = sent[0]?.sentAt ?? this.#closedAt;
    this.#closed = false;
    this.#sends = sent.length;
    this.shuts ||= openAt - (this.#lastRun.at(-1)?.sentAt ?? openAt) > SHUT_MS;
    if (window.confirmed) {
      const start = accepted.at(-window.size - sent.length)?.sentAt ?? openAt;
      window.time(start, this.#closedAt, openAt);
    } else if (this.#cap.confirmed) return;
    else if (this.#lastRun[0]) this.#replay(openAt, sent.length);
    else this.pace.limit = this.pace.value = Infinity;
  }

  /** Takes an edge with nothing accepted since the one before. */
  #missed({ last, since, pause }: Edge): boolean {
    const { pace } = this;
    const windowed = this.#window.confirmed;
    const rested = since === undefined;
    if (rested && this.#lastRun.at(-1) !== this.#history.accepted.at(-1)) this.forgetRun();
    const brief = !rested && (last.sentAt - since) * pace.limit < CLOSED_GAPS;
    this.#closed = windowed || this.#cap.confirmed || pause > 0 || !brief;
    if (!this.#closed) pace.set(last.sentAt, pace.limit * MISS_CUT);
    return windowed || (pause > 0 && !rested);
  }

  /** Measures a bucket by the run between two refusals. */
  #measure({ run, last, since, lag }: Edge): void {
    const { pace } = this;
    // It is full at each refusal, so it leaked what it took between them, or more if it stood empty.
    const least = (run.length + 0.5) / Math.max(1, last.sentAt - since!);
    const rate = leak(run, this.#burst, least, pace.value);
    pace.burst = Math.max(1, depth(this.#burst, rate) * BURST_SHARE);
    // What leaks during a pause is not lost, as far as the bucket has room to make it up.
    pace.cost = Math.max(lag, pace.cost - pace.burst / rate);
    pace.set(last.sentAt, rate, run.length);
  }

  /** Plays the last run again from `openAt`, less those `sent`, and then climbs, from `rate` if given. */
  #replay(openAt: number, sent: number, rate?: number): void {
    const { pace } = this;
    const run = this.#lastRun;
    const window = this.#window;
    const span = spanOf(run);
    const replay = run.length / (Math.min(span, MAX_BURST_MS) + REPLAY_EXTRA_MS);
    window.forget();
    if (span < MAX_BURST_MS) window.size = run.length;
    window.time(run[0]!.sentAt, this.#closedAt, openAt);
    pace.set(openAt, rate ?? replay);
    pace.burst = 1;
    pace.hold = window.size - sent;
    pace.value = Math.max(pace.value, replay);
  }
}
