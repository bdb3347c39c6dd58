import type { Call } from './call.js';
import { page } from './page.js';

/** A browser sends at most 64 KiB with `keepalive`, and Chromium at most 256 requests. */
const KEEPALIVE_BYTES = 64_000;
const KEEPALIVE_REQUESTS = 250;

/**
 * Keeps queued writes from being lost when the user leaves the page. They are sent with
 * `keepalive`, and if there are too many for that, the browser asks the user first.
 */
export class PendingWrites {
  /** The outstanding writes and `keepalive` requests, oldest first. */
  readonly #calls = new Set<Call>();

  /** Takes a call that has begun to wait. A plain read is ignored. */
  add(call: Call): void {
    if (!call.writes && !call.keepalive) return;
    if (!this.#calls.size) {
      page.onLeave.add(this.#flush);
      globalThis.addEventListener?.('beforeunload', this.#askIfAnyWouldBeLost);
    }
    this.#calls.add(call);
    if (page.leaving) this.#flush();
  }

  delete(call: Call): void {
    if (!this.#calls.delete(call) || this.#calls.size) return;
    page.onLeave.delete(this.#flush);
    globalThis.removeEventListener?.('beforeunload', this.#askIfAnyWouldBeLost);
  }

  readonly #flush = (): void => {
    for (const call of this.#thatFit()) {
      call.keepalive = true;
      if (call.isWaiting) call.expedite();
    }
  };

  readonly #askIfAnyWouldBeLost = (event: Event): void => {
    const fit = this.#thatFit();
    if ([...this.#calls].some((call) => call.isWaiting && !fit.has(call))) event.preventDefault();
  };

  /** The calls that already have `keepalive`, and the waiting ones that there is room for. */
  #thatFit(): Set<Call> {
    const fit = new Set<Call>();
    let bytesLeft = KEEPALIVE_BYTES;
    for (const call of this.#calls) {
      const { bytes = Infinity } = call.work;
      const hasRoom = bytes <= bytesLeft && fit.size < KEEPALIVE_REQUESTS;
      if (!call.keepalive && !(call.isWaiting && hasRoom)) continue;
      bytesLeft -= bytes;
      fit.add(call);
    }
    return fit;
  }
}
