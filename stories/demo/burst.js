import { throttle, traffic } from '../../components/index.ts';

export const BURST_SIZE = 1000;

/** Milliseconds between reports. */
const REPORT_INTERVAL = 50;

/**
 * @typedef {object} Score
 * @property {number} completed Calls that gave their product.
 * @property {number} refused 429s from the server, whether or not the request was sent again.
 * @property {number} lost Calls that gave an error.
 * @property {number} time Milliseconds so far.
 */

/** One client's burst of requests, all made in the same tick, against a rate-limited API. */
export class Burst {
  /** @type {Score} */
  #score = { completed: 0, refused: 0, lost: 0, time: 0 };
  #base;
  #send;
  #report;

  /**
   * @param {string} base
   * @param {typeof fetch} send
   * @param {(score: Score) => void} report
   */
  constructor(base, send, report) {
    this.#base = base;
    this.#send = send;
    this.#report = throttle(() => report(this.#score), REPORT_INTERVAL);
    report(this.#score);
  }

  /**
   * @param {string} rate The server's limit, in requests a second.
   * @param {AbortSignal} signal
   */
  async run(rate, signal) {
    const start = performance.now();
    const send = this.#send;
    /** @param {Exclude<keyof Score, 'time'>} name */
    const count = (name) => {
      this.#score[name]++;
      this.#score.time = performance.now() - start;
      this.#report();
    };

    // The refusals that Sluice recovers from never reach its caller.
    const unsubscribe = traffic.subscribe(({ type, status, url }) => {
      if (type === 'answered' && status === 429 && url.includes(this.#base)) count('refused');
    });
    const calls = Array.from({ length: BURST_SIZE }, async (_, index) => {
      try {
        const url = `${this.#base}/products/${index + 1}?rate=${rate}&burst=20`;
        const response = await send(url, { signal });
        await response.text();
        if (response.status === 429 && send !== traffic.fetch) count('refused');
        count(response.ok ? 'completed' : 'lost');
      } catch {
        if (!signal.aborted) count('lost');
      }
    });
    await Promise.all(calls);
    unsubscribe();
    this.#report.flush();
  }
}
