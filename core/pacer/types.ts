/** What the pacer is told of a request that is about to be sent. */
export interface Candidate {
  url: string;
  /** False where a refusal would lose the request for good, so it must never probe upward. */
  repeatable: boolean;
}

/** What came back. */
export interface Answer {
  /** The HTTP status, or 0 for a network error or a timeout. */
  status: number;
  headers?: Headers;
  timedOut?: boolean;
  /** The status is among the policy's `refusals`: the server did not process the request. */
  declined?: boolean;
}

/** What the pacer makes of an answer. */
export interface Verdict {
  /** `refused`: turned away by a limit. `failed`: any other answer that is worth a retry. */
  outcome: 'ok' | 'refused' | 'failed';
  /**
   * The lane is to blame (a limit, an outage), not this request: if it may be repeated it goes
   * straight back to its place in line, without backoff and without using up a retry.
   */
  excused: boolean;
  /** The wait that the server asked for, in milliseconds. */
  retryAfter?: number;
}
