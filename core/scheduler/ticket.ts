import type { Slots } from '../limits/slots.js';
import type { Send } from '../limits/types.js';
import type { Call } from './call.js';
import { FEW, roundOf, type Place } from './fair-line.js';

/**
 * With a body of this size, a request takes long because it is being sent, not because it waits.
 */
export const UPLOAD_BYTES = 256_000;

/** How a wait in line ends. With neither a `send` nor an `error`, the call is to ask again. */
export interface Outcome {
  send?: Send;
  error?: unknown;
}

/** A call's place in its route's line, which it keeps for all its attempts. */
export interface Ticket<Route> extends Place<Ticket<Route>> {
  readonly call: Call;
  readonly route: Route;
  /** The policy's or the caller's settings. */
  maxWait: number;
  retries: number;
  /** How many of its attempts have failed, probes aside. */
  failures: number;
  tried: boolean;
  /** Set while it waits. */
  settle: ((outcome: Outcome) => void) | undefined;
  /** While it is out: the stated concurrency that it counts against. */
  slots: Slots | undefined;
  /** Takes its last turn off a stated rate's record, for when nothing was sent after all. */
  refund: (() => void) | undefined;
}

/** Whether it is one of a few requests that were asked for together, as after a click. */
export function isInteractive<Route>(ticket: Ticket<Route>): boolean {
  return ticket.burst.size <= FEW && !roundOf(ticket) && !ticket.call.work.options.media;
}

export function isUpload<Route>({ call }: Ticket<Route>): boolean {
  return (call.work.bytes ?? 0) >= UPLOAD_BYTES;
}
