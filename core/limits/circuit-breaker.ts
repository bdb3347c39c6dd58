/*
 * Stops traffic to a server that is turning it away, and finds out when it may go on.
 *
 *   closed ──trip──► open ──wait──► one probe ──accepted──► closed
 *                     ▲                 │
 *                     └─────failed──────┘
 *
 * It knows nothing of limits: a spent token bucket opens it for milliseconds, an outage for longer.
 */
import { refusalTime } from './episode.js';
import type { Send } from './types.js';

/**
 * After this many failed probes the server counts as down, and only an answer shows it to be back.
 */
const DOWN_PROBES = 2;

/**
 * The first probes are this far apart, plus this many times as long as the breaker has been open.
 */
const FIRST_GAP_MS = 20;
const FIRST_GROWTH = 3;

/** Later probes are this far apart, plus a share of that time, up to the longest gap. */
const GAP_MS = 100;
const GAP_SHARE = 1 / 3;
const MAX_GAP_MS = 1200;

/** A probe that is this much later than it was due shows that the page was frozen or asleep. */
const MAX_LATENESS_MS = 5000;

export class CircuitBreaker {
  open = false;
  /** For how long it has been open, less any time in which the page was frozen. */
  openFor = 0;
  failedProbes = 0;
  #failedAt = 0;
  /** A request that has been out for this long has not failed in the way that the others did. */
  #failureTime = 0;
  #lastSentAt = 0;
  /** The probes that have left since the breaker opened, and have not failed. */
  #probes: Send[] = [];

  get down(): boolean {
    return this.failedProbes >= DOWN_PROBES;
  }

  /**
   * `predicted` is true if a limit model is timing the next probe, so that no backoff is needed.
   */
  delay(now: number, predicted: boolean): number {
    if (!this.open) return 0;
    // Nothing leaves until everything that is out has had time to fail.
    return this.#lastSentAt + Math.max(this.#failureTime, predicted ? 0 : this.#gap) - now;
  }

  sent(send: Send): void {
    this.#lastSentAt = send.sentAt;
    if (this.open) this.#probes.push(send);
  }

  isProbe(send: Send): boolean {
    return this.#probes.includes(send);
  }

  /**
   * Opens the breaker, or keeps it open. `wait` is how long the probe may have been held back by
   * others.
   */
  failed(now: number, send: Send, wait: number): void {
    if (this.isProbe(send)) {
      this.#probes = this.#probes.filter((probe) => probe !== send);
      this.failedProbes++;
      this.openFor += Math.min(now - this.#failedAt, wait + MAX_LATENESS_MS);
    }
    this.open = true;
    this.#failedAt = now;
    this.#failureTime = Math.min(MAX_GAP_MS, refusalTime(now - send.sentAt));
  }

  /** The probe that shows the server to be accepting requests again, if there is one by now. */
  recovery(now: number, predicted: boolean): Send | undefined {
    return this.#probes.find(
      ({ state, sentAt, endedAt }) =>
        state === 'answered' ||
        ((predicted || !this.down) && endedAt === Infinity && now >= sentAt + this.#failureTime),
    );
  }

  close(): void {
    this.open = false;
    this.openFor = this.failedProbes = 0;
    this.#probes = [];
  }

  /** The network is back, so the next probe need not wait. */
  probeNow(): void {
    this.#lastSentAt = -Infinity;
  }

  get #gap(): number {
    if (!this.down && (!this.failedProbes || this.#probes.length)) return 0;
    const steady = Math.min(MAX_GAP_MS, GAP_MS + this.openFor * GAP_SHARE);
    return this.down ? steady : Math.min(steady, FIRST_GAP_MS + FIRST_GROWTH * this.openFor);
  }
}
