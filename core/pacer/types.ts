/** What the pacer is told of a request that is about to be sent. */
export interface Candidate {
  url: string;
  /** False where a refusal would lose the request for good, so it must never probe upward. */
  repeatable: boolean;
  /** How many requests are in line, this one included. */
  waiting: number;
}

/** One attempt, as the pacer remembers it. */
export interface Flight {
  url: string;
  repeatable: boolean;
  /** How many waited behind it. */
  backlog: number;
  sentAt: number;
  /** When its body was in, or `Infinity` until then. */
  endedAt: number;
  /** Its place among the lane's attempts, from 1. */
  order: number;
  /** How many were in flight once it had left. */
  load: number;
}

/** What came back. */
export interface Answer {
  /** The HTTP status, or 0 for a network error or a timeout. */
  status: number;
  headers?: Headers;
  timedOut?: boolean;
  /** The status is among the policy's `refusals`: the server did not process the request. */
  declined?: boolean;
  /** There was no response, and the browser says that it has no network. */
  offline?: boolean;
}

/** What the pacer makes of an answer. */
export interface Verdict {
  /** `refused`: turned away by a limit. `failed`: any other answer that is worth a retry. */
  outcome: 'ok' | 'refused' | 'failed';
  /**
   * The lane is to blame (a limit, an outage), not this request: if it may be repeated it goes
   * back to its place in line, without backoff and without using up a retry.
   */
  excused: boolean;
  /**
   * Set for an attempt that was a test, of a server that accepts nothing or of a URL that may be at
   * fault: the milliseconds that an excused request sits out first.
   */
  rest?: number;
  /** The wait that the server asked for, in milliseconds. */
  retryAfter?: number;
}

/** The refusals of requests that were out together, which say one thing between them. */
export interface Refusals {
  /** In the order of sending. */
  first: Flight;
  last: Flight;
  /** When the server began the refusals before these, unless the lane has rested since. */
  since: number | undefined;
  /** The wait that they asked for, and the quickest one's round trip, in milliseconds. */
  pause: number;
  lag: number;
}

/** Where the lane met the limit, once all the refusals are in. */
export interface Edge extends Refusals {
  /** What the server accepted between the last edge and `last`. */
  run: Flight[];
  /** How many of those left after `first`. */
  passed: number;
}
