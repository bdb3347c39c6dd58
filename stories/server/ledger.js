import { EventEmitter, once } from 'node:events';
import { BoundedMap } from './bounded-map.js';

/** @import { Call } from './demo-api.js' */

export const COUNTERS = /** @type {const} */ ([
  'requests',
  'active',
  'peak',
  'completed',
  'aborted',
  'refused',
  'failed',
  'held',
  'bytes',
]);

/** @typedef {(typeof COUNTERS)[number]} Counter */

const MAX_LOG_LINES = 2000;
const MAX_DISTINCT_WRITES = 100_000;

/** What the server saw in one scope. */
export class Ledger {
  /** @type {Record<Counter, number>} */
  #counts = Object.fromEntries(COUNTERS.map((name) => [name, 0]));
  /** @type {BoundedMap<string, number>} */
  #applied = new BoundedMap(MAX_DISTINCT_WRITES);
  #log = [];
  #changes = new EventEmitter().setMaxListeners(0);

  /**
   * Counts a request, and follows it until its response is over.
   *
   * @param {Call} call
   * @param {import('node:http').ServerResponse} response
   */
  open({ method, url, signal }, response) {
    const line = { method, url, status: 0, state: 'active', bytes: 0, time: performance.now() };
    if (this.#log.push(line) > MAX_LOG_LINES) this.#log.shift();
    this.add('requests', 1);
    this.add('active', 1);
    this.#counts.peak = Math.max(this.#counts.peak, this.#counts.active);

    /** @param {'completed' | 'aborted' | 'cut'} state The server cuts; the client aborts. */
    const close = (state) => {
      if (line.state !== 'active') return;
      Object.assign(line, { state, status: response.headersSent ? response.statusCode : 0 });
      this.add('active', -1);
      if (state !== 'cut') this.add(state, 1);
    };
    // A client that has every byte may hang up before the response is formally ended.
    const isWhole = () =>
      response.writableEnded || line.bytes >= response.getHeader('content-length');
    const onClose = () => close(isWhole() ? 'completed' : 'aborted');
    if (signal.aborted) onClose();
    else signal.addEventListener('abort', onClose);

    return {
      close,
      /** @param {Counter} counter */
      count: (counter) => this.add(counter, 1),
      /** @param {number} bytes */
      addBytes: (bytes) => {
        line.bytes += bytes;
        this.add('bytes', bytes);
      },
    };
  }

  /**
   * @param {Counter} counter
   * @param {number} amount
   */
  add(counter, amount) {
    this.#counts[counter] += amount;
    this.#changes.emit('change');
  }

  /** @param {Call} call A write that has taken effect. */
  recordWrite({ method, path, body }) {
    this.#applied.update(`${method} ${path} ${body}`.trim(), (count = 0) => count + 1);
  }

  /**
   * Resolves once each of the given counters is at least that high.
   *
   * @param {Partial<Record<Counter, number>>} least
   * @param {AbortSignal} signal
   */
  async reach(least, signal) {
    while (Object.entries(least).some(([counter, value]) => this.#counts[counter] < value)) {
      await once(this.#changes, 'change', { signal });
    }
  }

  /** @param {boolean} withLog */
  report(withLog) {
    return { ...this.#counts, applied: this.#applied, ...(withLog && { log: this.#log }) };
  }
}
