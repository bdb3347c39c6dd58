/** One attempt at a request, as the limits remember it. Times are the clock's, in milliseconds. */
export interface Send {
  /** The same for every attempt of one call. */
  readonly callId: number;
  /** The route that it was sent on. */
  readonly route: object;
  readonly sentAt: number;
  /** When its body had arrived, or `Infinity` until then. */
  endedAt: number;
  /** An attempt counts as accepted unless and until it is `failed`. */
  state: 'unanswered' | 'answered' | 'failed';
}

/** The request that is asking to leave. */
export interface Demand {
  /**
   * It is one of a few that were asked for together, as after a click, and not part of a backlog.
   */
  interactive: boolean;
  /** It can be sent again if it is refused, so it may be used to try for a higher limit. */
  resendable: boolean;
  /** How many requests are waiting for the same limit, this one included. */
  backlog: number;
}

/** A period of refusals: from the first one until the server accepts a request again. */
export interface Episode {
  /** The first and the last refused request among those sent before any refusal had come back. */
  first: Send;
  last: Send;
  /** The latest refused request, which may be a probe. */
  latest: Send;
  /** The requests that the server accepted between the previous episode and this one. */
  run: Send[];
  /** When the previous episode's last refused request was sent. Unset after a long idle time. */
  since: number | undefined;
  /** The latest moment at which the server is known to have refused. */
  refusedUntil: number;
  /** When the first request left that was accepted again. `Infinity` while the episode lasts. */
  recoveredAt: number;
  /** Every call that was refused had failed before, and so may be at fault itself. */
  repeats: boolean;
  /** The server said that it was a limit, as with a 429. */
  stated: boolean;
  /** The longest wait that a refusal asked for. */
  pause: number;
  /** The shortest round trip of any of its refusals. */
  roundTrip: number;
}

/** What every model is shown. */
export interface Evidence {
  /** The recent requests that were not refused, oldest first. */
  readonly accepted: readonly Send[];
  /** The latest episode, which may still be going on. */
  readonly episode: Episode;
}

/**
 * One kind of limit that a server may have without saying so. A model keeps its own estimate, and
 * delays no request until it has one. docs/limits.md explains how to add a model.
 */
export interface LimitModel {
  /** Milliseconds until there is room for a request, if the estimate is multiplied by `scale`. */
  delay(now: number, evidence: Evidence, scale: number, demand: Demand): number;
  sent(send: Send, scale: number): void;
  /**
   * Revises the estimate after an episode. A model that explains the episode returns its *hold*:
   * the number of requests to send at the estimate before probing for a higher limit. `explained`
   * is true if an earlier model in the list has already explained it.
   */
  learn(evidence: Evidence, explained: boolean): number | undefined;
  /** The estimate in requests a second or in flight, for `traffic.stats`. */
  readonly rate?: number;
  readonly concurrency?: number;
}

/**
 * The likely cause of a failure: the whole route (a limit or an outage), or only this call. It is
 * `unclear` for a single failure that looks like the route's earlier refusals.
 */
export type FailureCause = 'route' | 'call' | 'unclear';
