import type { Clock } from '../clock.js';
import { retryAfter } from '../http/retry-after.js';
import type { Answer, Candidate, Verdict } from './types.js';

/** One attempt, as the pacer remembers it. */
export interface Flight extends Candidate {
  sentAt: number;
}

const RETRIED = [0, 408, 429, 500, 502, 503, 504];

/** Decides when a lane may send, from what has come back. It keeps no timers. */
export class Pacer {
  statedRate = Infinity;
  statedConcurrency = Infinity;
  pausedUntil = -Infinity;
  downSince: number | undefined;
  rate = Infinity;
  concurrency = Infinity;
  readonly #clock: Pick<Clock, 'now' | 'date'>;

  constructor(options: { clock: Pick<Clock, 'now' | 'date'>; random: () => number }) {
    this.#clock = options.clock;
  }

  delay(now: number, _candidate: Candidate): number {
    return Math.max(0, this.pausedUntil - now);
  }

  sent(now: number, candidate: Candidate): Flight {
    return { url: candidate.url, repeatable: candidate.repeatable, sentAt: now };
  }

  answered(now: number, _flight: Flight, { status, headers, declined }: Answer): Verdict {
    if (!declined && !RETRIED.includes(status)) return { outcome: 'ok', excused: false };
    const wait = headers && retryAfter(headers, this.#clock.date());
    if (wait !== undefined) this.pause(now + wait);
    const refused = declined || status === 429;
    return { outcome: refused ? 'refused' : 'failed', excused: false, retryAfter: wait };
  }

  finished(_now: number, _flight: Flight): void {}

  pause(until: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, until);
  }

  wake(): void {}
}
