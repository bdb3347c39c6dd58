import { ConcurrencyCap } from './concurrency-cap.js';
import type { History } from './history.js';
import type { InFlight } from './in-flight.js';
import { LearnedRate } from './learned-rate.js';
import { LearnedWindow } from './learned-window.js';
import type { Edge, Flight } from './types.js';

/** A burst that left all at once is taken to have lasted at least this long. */
const MIN_SPAN_MS = 30;

/** What the refusals say of the server's limit: that it is a window, a cap, or else a bucket. */
export class LearnedLimit {
  readonly #history: History;
  readonly #inFlight: InFlight;
  readonly #bucket = new LearnedRate();
  readonly #window = new LearnedWindow();
  readonly #cap: ConcurrencyCap;
  /** What the server accepted before it last closed. */
  #lastRun: Flight[] = [];
  #lastRefused: Flight | undefined;
  /** The latest moment at which the server is known to have been closed. */
  #closedAt = 0;

  constructor(history: History, inFlight: InFlight) {
    this.#history = history;
    this.#inFlight = inFlight;
    this.#cap = new ConcurrencyCap(inFlight);
  }

  /** Requests a second. */
  get rate(): number {
    const { ruling, size, period } = this.#window;
    if (this.concurrency < Infinity) return Infinity;
    return 1000 * (ruling ? size / period : this.#bucket.value);
  }

  get concurrency(): number {
    return this.#cap.confirmed ? this.#cap.value : Infinity;
  }

  /** Whether a request went as far as a limit that has been found, so that a refusal is no surprise. */
  expects({ load }: Flight): boolean {
    return load >= this.#cap.value || this.#bucket.beyondLimit;
  }

  /** Whether a request sent now would be the first of a window, which may not have opened yet. */
  opensWindow(now: number): boolean {
    const { ruling, period } = this.#window;
    return ruling && now - (this.#history.accepted.at(-1)?.sentAt ?? 0) > period / 4;
  }

  delay(now: number, repeatable: boolean): number {
    return Math.max(
      this.#cap.delay(now, repeatable),
      this.#window.delay(now, this.#history.accepted),
      this.#window.ruling ? 0 : this.#bucket.delay(now, repeatable),
    );
  }

  sent({ sentAt, repeatable, pressing }: Flight): void {
    this.#bucket.sent(sentAt, pressing && !this.#window.ruling);
    this.#window.sent(repeatable);
    this.#cap.sent(sentAt, pressing);
  }

  /** Has the next request go at once, to see whether a lone failure was the limit or chance. */
  test(): void {
    this.#bucket.test();
  }

  /**
   * Notes that the server was closed at an edge, and says whether it looks set to stay so: it was
   * due to open, after a pause that it asked for or by the window's period, and has not.
   */
  closed({ flight, run, since }: Edge, pause: number): boolean {
    const { ruling, size } = this.#window;
    const superseded = this.#lastRun.at(-1) !== this.#history.accepted.at(-1);
    if (since === undefined && superseded) this.forgetRun();
    // `Retry-After` is rounded up to a second.
    this.#closedAt = flight.sentAt + Math.max(0, pause - 1000);
    if (!ruling || run.length % size) return !run.length && pause > 0 && since !== undefined;
    this.#lastRun = this.#history.accepted.slice(-size);
    return true;
  }

  /** There is nothing to play again when the server reopens. */
  forgetRun(): void {
    this.#lastRun = [];
  }

  /** Learns from an edge. `pause` is the wait that was asked for, and `stated` the policy's rate. */
  refused(now: number, edge: Edge, pause: number, stated: number): void {
    const { flight, since } = edge;
    const window = this.#window;
    const bucket = this.#bucket;
    const run = window.ruling ? edge.run.slice(-(edge.run.length % window.size)) : edge.run;
    const fresh = since === undefined || bucket.value === Infinity;
    this.#lastRefused = flight;
    bucket.lag = now - flight.sentAt;

    if (run.length) {
      this.#lastRun = run;
      if (window.refused(edge.run.length)) {
        this.#lastRun = run.slice(-window.size);
        this.#cap.forget();
        return bucket.guess(now, this.#lastRun, window.size / window.period);
      }
    }
    if (this.#cap.refused(edge, pause + bucket.lag)) return window.forget();

    const span = flight.sentAt - (run[0] ?? flight).sentAt;
    if (fresh && stated < Infinity) {
      bucket.guess(now, run, stated / 1000);
    } else if (pause && run.length && (fresh || pause > 2 * span)) {
      // All burst and no steady pace: there is no rate in it to measure.
      window.reopened(run, this.#closedAt, now + pause, 0);
      bucket.resume(now + pause, run, run.length / (now + pause - run[0]!.sentAt));
    } else if (fresh) {
      bucket.guess(now, run, Math.min(bucket.value, this.#pace(run)));
    } else bucket.measure(now, run, flight.sentAt - since, pause);
  }

  /** Learns from the refusal of a request that was already out at the last edge. */
  alsoRefused(now: number, { order, sentAt }: Flight): void {
    const first = this.#lastRefused;
    if (!first || order <= first.order) return;
    const accepted = this.#history.between(first.order, order).length;
    this.#bucket.atMost(now, (accepted + 1) / (sentAt - first.sentAt));
  }

  /** The server accepts again from `openAt`, and `sent` requests have left since. */
  reopened(now: number, openAt: number, sent: number): void {
    const run = this.#lastRun;
    if (!run[0]) return this.#bucket.forget();
    this.#window.reopened(run, this.#closedAt, openAt, sent);
    this.#bucket.resume(now, run, this.#pace(run));
  }

  /** The requests a millisecond at which a run was served. */
  #pace(run: Flight[]): number {
    const span = run[0] ? run.at(-1)!.sentAt - run[0].sentAt : 0;
    return Math.max(1, run.length) / Math.max(span, this.#inFlight.latency, MIN_SPAN_MS);
  }
}
