/*
 * The model of a token bucket, such as nginx's `limit_req`. It also stands in for any limit that no
 * other model explains.
 *
 * A bucket is empty whenever it refuses, so its rate is what it accepted between two refusals,
 * divided by the time. Its size shows in the first burst, which found it full. Where other users
 * draw on the same bucket there is no such rate to find, and the pace is halved at each refusal and
 * then climbs again, as in TCP.
 */
import { spanOf, looksLikeWindow } from './episode.js';
import type { Episode, Evidence, LimitModel, Send } from './types.js';

/** Requests are paced at this share of the measured rate, and burst to this share of the size. */
const RATE_SHARE = 0.96;
const SIZE_SHARE = 0.7;

/** No limit is taken to be below two requests a minute. */
const MIN_RATE = 1 / 30_000;

/** A first burst is taken to have needed this long, however quickly it left. */
const FIRST_BURST_MS = 100;

/**
 * A long episode may be a window or a slow bucket. To tell them apart, the last run is replayed:
 * this share of it at once, and the rest within about `REPLAY_MS`. A window refuses at the same
 * count again, whereas a bucket has gained tokens meanwhile and accepts more.
 */
const REPLAY_SHARE = 0.7;
const REPLAY_MS = 1000;

/**
 * Refusals are an outage if they last this long, and for as long as this many tokens take to
 * refill.
 */
const OUTAGE_MS = 2000;
const OUTAGE_TOKENS = 10;

/** A new estimate within this share of the last one confirms it, and triples the hold. */
const AGREEMENT = 0.25;

/** The search for a rate moves by this factor. */
const SEARCH_STEP = 1.02;

/** The hold is this many times the number of requests that the estimate was measured on. */
const HOLD_FACTOR = 1.5;
/**
 * Its bounds: at most `MAX_HOLD` requests, and `MAX_HOLD_MS` unless that is under `FEW_HELD`
 * requests.
 */
const MAX_HOLD = 90;
const MAX_HOLD_MS = 2500;
const FEW_HELD = 25;
const FEWEST_HELD = 3;

/** If broken URLs may be the cause of the refusals, the rate falls only to this share. */
const DOUBT_SHARE = 0.95;

/** A run of this many requests measures a rate well enough. */
const FIRM_RUN = 6;

/** After a shorter run, the pace falls to at most this share. */
const SHORT_RUN_SHARE = 0.85;

export class TokenBucket implements LimitModel {
  /** Tokens a millisecond. */
  #rate = Infinity;
  #size = 1;
  /** False while another model accounts for the refusals. */
  #active = false;
  /** Other users seem to be drawing on it. */
  #contested = false;
  /** It has been measured on enough requests to be reported as the limit. */
  #firm = false;
  #tokens = 0;
  /** The moment to which `#tokens` refers, and the scale that was then in force. */
  #countedAt = 0;
  #scale = 1;
  /** The run that best shows the bucket's size. */
  #burst: Send[] = [];
  #hold = 0;

  get rate(): number {
    return this.#active && this.#firm ? 1000 * this.#rate : Infinity;
  }

  delay(now: number, { episode }: Evidence, scale: number): number {
    if (!this.#active) return -Infinity;
    const pace = this.#rate * RATE_SHARE * scale;
    if (episode.recoveredAt < Infinity) {
      return this.#tokens >= 1 ? 0 : this.#countedAt + (1 - this.#tokens) / pace - now;
    }
    // The first probe waits for the next token, unless it is to show that there is one now.
    const { last, latest, repeats } = episode;
    if (latest === last) return repeats ? -Infinity : last.sentAt + 1 / pace - now;
    const tokenIsDue = this.#hold > 0 && (latest.sentAt - last.sentAt) * pace < 2;
    return tokenIsDue ? latest.sentAt + 0.5 / pace - now : -Infinity;
  }

  sent({ sentAt }: Send, scale: number): void {
    if (!this.#active) return;
    const earned = (sentAt - this.#countedAt) * this.#rate * RATE_SHARE * scale;
    const size = Math.max(this.#size, this.#tokens);
    this.#tokens = Math.max(0, Math.min(size, this.#tokens + earned) - 1);
    this.#countedAt = sentAt;
    this.#scale = scale;
  }

  learn({ episode }: Evidence, explained: boolean): number {
    const { run, first, since, recoveredAt } = episode;
    // Those that got through among the refusals may have arrived much later than they left.
    const burst = run.filter(({ sentAt }) => sentAt <= first.sentAt);
    if (since === undefined) [this.#burst, this.#contested] = [burst, false];
    if (looksLikeWindow(episode)) {
      this.#rate = run.length / Math.min(REPLAY_MS, recoveredAt - run[0]!.sentAt);
      this.#tokens = burst.length * REPLAY_SHARE;
      this.#hold = 0;
      this.#firm = false;
    } else if (this.#wasOutage(episode)) {
      return 0;
    } else if (since === undefined) {
      // A first burst shows the size and hardly the rate, so the pace starts from a guess.
      this.#rate = Math.max(1, run.length) / Math.max(spanOf(run), FIRST_BURST_MS);
      this.#tokens = this.#hold = 0;
      this.#firm = false;
    } else this.#measure(episode, since);
    this.#countedAt = recoveredAt;
    this.#active = !explained;
    return this.#hold;
  }

  /**
   * Whether the server refused from the start, or for far longer than it can need for one token.
   */
  #wasOutage({ run, last, latest, since }: Episode): boolean {
    if (since === undefined && !run.length) return true;
    // Twice in a row, with no rate known, it is a very slow bucket after all.
    if (since !== undefined && this.#rate === Infinity) return false;
    const refusedFor = latest.sentAt - last.sentAt;
    return refusedFor > Math.max(OUTAGE_MS, OUTAGE_TOKENS / this.#rate);
  }

  #measure({ run, latest, recoveredAt, pause, repeats }: Episode, since: number): void {
    const average = Math.max(MIN_RATE, (run.length + 0.5) / Math.max(1, latest.sentAt - since));
    const previous = this.#rate;
    const refusedPace = this.#active ? this.#rate * this.#scale : 10 * average;
    // Another call was accepted too soon for a token to have come, so those that failed are broken.
    if (repeats && (recoveredAt - latest.sentAt) * average < 0.25) {
      this.#rate = refusedPace * DOUBT_SHARE;
      this.#hold = 0;
      return;
    }
    // If a measured rate is refused again almost at once, other users are taking tokens.
    const soon = this.#scale < 1.1 && run.length < MAX_HOLD / 2;
    this.#contested &&= run.length < MAX_HOLD;
    this.#contested ||= this.#active && pause > 0 && this.#hold > 0 && soon;

    let rate = this.#contested ? Math.max(average, refusedPace / 2) : average;
    // A bucket that stood full for a while lost tokens, so its rate is more than the run's average.
    while (
      !this.#contested &&
      rate < refusedPace &&
      sizeFor(run, rate) > sizeFor(this.#burst, rate)
    ) {
      rate *= SEARCH_STEP;
    }
    // A short run gives a rough measurement, so make sure that the rate falls after a refusal.
    this.#rate = rate = Math.min(rate, refusedPace * (run.length < FIRM_RUN ? SHORT_RUN_SHARE : 1));
    const size = sizeFor(this.#burst, rate);
    this.#size = this.#contested ? 1 : Math.max(1, size * SIZE_SHARE);
    this.#tokens = Math.max(0, Math.min(this.#size, (recoveredAt - latest.sentAt) * rate) - 1);
    this.#firm ||= run.length >= FIRM_RUN;
    const most = Math.min(MAX_HOLD, Math.max(FEW_HELD, MAX_HOLD_MS * rate));
    const earned =
      Math.abs(rate / previous - 1) < AGREEMENT && run.length >= FIRM_RUN ? 3 * this.#hold : 0;
    this.#hold = Math.min(most, Math.max(HOLD_FACTOR * run.length, earned, FEWEST_HELD));
  }
}

/** The smallest bucket that accepts all these sends, if it gains `rate` tokens a millisecond. */
function sizeFor(sends: Send[], rate: number): number {
  let missing = 0;
  let size = 1;
  let previous = -Infinity;
  for (const { sentAt } of sends) {
    missing = Math.max(0, missing - (sentAt - previous) * rate) + 1;
    size = Math.max(size, missing);
    previous = sentAt;
  }
  return size;
}
