import { RetryLaterError } from '../async/errors.js';
import type { Clock } from '../timing/clock.js';
import { longestWait } from './answer.js';
import type { Dispatcher } from './dispatcher.js';
import type { Route, Ticket } from './route.js';

/** During a pause that is too long to wait for, one request checks this often if it still holds. */
const RECHECK_MS = 60_000;

/** A pause this short costs little, even if it holds up an endpoint that it was not meant for. */
const SHORT_PAUSE_MS = 2000;

/**
 * Applies the waits that a server asks for, as with `Retry-After`, to the routes of a lane. A
 * request that would wait longer than its `maxWait` fails with a `RetryLaterError` instead.
 */
export class Pauses {
  readonly #laneName: string;
  readonly #clock: Clock;
  readonly #dispatcher: Dispatcher;

  constructor(laneName: string, clock: Clock, dispatcher: Dispatcher) {
    this.#laneName = laneName;
    this.#clock = clock;
    this.#dispatcher = dispatcher;
  }

  /** Pauses a route until a time. Returns false if it was already paused for that long. */
  extend(route: Route, until: number, now: number): boolean {
    if (until <= route.pausedUntil) return false;
    route.pausedUntil = until;
    route.pausedAt = now;
    for (const ticket of route.line.all) {
      if (exceedsMaxWait(ticket, now)) this.#dispatcher.dismiss(ticket, this.#error(route, now));
    }
    return true;
  }

  /** Throws if a request that is about to join the line would have to wait for too long. */
  admit(ticket: Ticket, now: number): void {
    const { route } = ticket;
    if (!exceedsMaxWait(ticket, now)) return;
    if (now - route.pausedAt < RECHECK_MS) throw this.#error(route, now);
    route.pausedUntil = now;
  }

  /**
   * Whether the wait that one request was given holds for its whole route. The names in a route
   * such as `/api/:name` may be different endpoints, so a long wait holds only once two have had it.
   */
  holdsForRoute({ route, call }: Ticket, pause: number): boolean {
    const told = route.pausedName;
    if (told === undefined || pause <= SHORT_PAUSE_MS) return true;
    route.pausedName = call.work.target.path;
    return told !== '' && told !== route.pausedName;
  }

  #error({ pausedUntil, pattern }: Route, now: number): RetryLaterError {
    const retryAt = new Date(this.#clock.date() + pausedUntil - now);
    return new RetryLaterError(this.#laneName, pattern, retryAt);
  }
}

function exceedsMaxWait({ call, route, maxWait }: Ticket, now: number): boolean {
  return !call.urgent && route.pausedUntil - now > longestWait(maxWait);
}
