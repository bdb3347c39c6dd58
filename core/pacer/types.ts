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
  /** It may be repeated and others wait behind it, so its success is a reason to go faster. */
  pressing: boolean;
  sentAt: number;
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
   * Set while the server accepts nothing: the milliseconds that an excused request sits out first,
   * so that the next probe is another URL.
   */
  rest?: number;
  /** The wait that the server asked for, in milliseconds. */
  retryAfter?: number;
}

/** A refusal that was news: its request left after the lane last slowed down. */
export interface Edge {
  /** The attempt at which the server began to refuse. */
  flight: Flight;
  /** What the server accepted between the refusal before and this one. */
  run: Flight[];
  /** When the request of that earlier refusal left, unless the lane has rested since. */
  since: number | undefined;
}
