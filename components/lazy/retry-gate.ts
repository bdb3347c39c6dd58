/*
 * Paces the retries of images and video from one origin.
 *
 * Media fails without a status, so the scheduler cannot tell a missing file from a rate limit or an
 * outage. First attempts therefore never wait. But when many fail together, only a few downloads
 * retry, and the rest wait here for their result:
 *
 * - each retry that succeeds lets two more go, so the pace doubles until the server refuses again;
 * - once the last one has failed for good, all that wait fail with it.
 */
import { abortable } from '../../core/async/abortable.js';

/** How many failed downloads go on retrying by themselves. */
const SCOUTS = 4;

/** A gate exists only while a download from its origin is retrying or waiting. */
const gates = new Map<string, RetryGate>();

export class RetryGate {
  /** How many retries have succeeded. */
  successes = 0;
  readonly #origin: string;
  /** The downloads that may retry by themselves, and all whose result is awaited. */
  readonly #scouts = new Set<object>();
  readonly #active = new Set<object>();
  readonly #waiting = new Map<object, (mayRetry: boolean) => void>();

  static for(origin: string): RetryGate {
    if (!gates.has(origin)) gates.set(origin, new RetryGate(origin));
    return gates.get(origin)!;
  }

  private constructor(origin: string) {
    this.#origin = origin;
  }

  /** Whether a download that has just failed may retry by itself. If not, it has to `wait`. */
  admit(download: object): boolean {
    this.#active.add(download);
    if (this.#scouts.size < SCOUTS) this.#scouts.add(download);
    return this.#scouts.has(download);
  }

  /** Resolves with true when the download may try again, or with false if the others have failed. */
  wait(download: object, signal: AbortSignal): Promise<boolean> {
    const turn = new Promise<boolean>((resolve) => this.#waiting.set(download, resolve));
    this.#active.delete(download);
    this.#scouts.delete(download);
    if (!this.#active.size) this.#release(1, true);
    return abortable(turn, signal);
  }

  /** To be called once for each download that has asked to be admitted. */
  leave(download: object, result: 'loaded' | 'failed' | 'cancelled'): void {
    const wasActive = this.#active.delete(download);
    this.#scouts.delete(download);
    this.#waiting.delete(download);
    if (result === 'loaded') this.successes++;
    if (result === 'failed') this.#release(this.#active.size ? 0 : Infinity, false);
    else if (wasActive) this.#release(result === 'loaded' ? 2 : 1, true);
    if (!this.#active.size && gates.get(this.#origin) === this) gates.delete(this.#origin);
  }

  #release(count: number, mayRetry: boolean): void {
    for (const [download, resolve] of this.#waiting) {
      if (count-- <= 0) return;
      this.#waiting.delete(download);
      if (mayRetry) this.#active.add(download);
      resolve(mayRetry);
    }
  }
}
