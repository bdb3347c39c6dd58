/*
 * The model of fixed and sliding windows, such as express-rate-limit's: so many requests, and then
 * none until a period has passed.
 *
 * If a server accepts a run of requests, refuses everything for a while and then recovers, we
 * suspect a window and replay the run. A refusal at the same count confirms it. A server may have a
 * short window and a long one at once.
 */
import { spanOf, looksLikeWindow } from './episode.js';
import { ROUNDING_MS } from './quota.js';
import type { Demand, Evidence, LimitModel, Send } from './types.js';
import { MIN_PENALTY_MS, nextRoundPeriod } from './window-period.js';
import { MARGIN_MS, Window } from './window.js';

/** One window's requests are told from the previous one's by a gap of at least this long. */
const MIN_GAP_MS = 200;

/** A run that took longer than this was not a burst. */
const MAX_BURST_MS = 3000;

/** Two windows are different limits if one's period is more than this many times the other's. */
const DISTINCT_PERIODS = 3;

/** The hold for a confirmed window is this many periods, and at least `MIN_HOLD` requests. */
const HELD_WINDOWS = 4;
const MIN_HOLD = 150;

/** Refusals that name no limit may be an outage, so they are probed at least this often. */
const MAX_UNSTATED_GAP_MS = 5100;

export class WindowLimit implements LimitModel {
  #windows: Window[] = [];

  get rate(): number {
    return Math.min(...this.#windows.map(({ rate }) => rate));
  }

  delay(now: number, evidence: Evidence, scale: number, demand: Demand): number {
    if (evidence.episode.recoveredAt === Infinity) return this.#nextProbeAt(evidence) - now;
    return Math.max(...this.#windows.map((window) => window.delay(now, evidence, scale, demand)));
  }

  sent(): void {
    for (const window of this.#windows) window.sent();
  }

  learn(evidence: Evidence, explained: boolean): number | undefined {
    const { episode } = evidence;
    const { refusedUntil, recoveredAt } = episode;
    const { cycle, window: same } = this.#lastWindow(evidence, recoveredAt);
    const start = cycle[0]?.sentAt ?? recoveredAt;
    const isWindow = !explained && looksLikeWindow({ ...episode, run: cycle });
    const sends = evidence.accepted.filter(({ sentAt }) => sentAt >= recoveredAt).length;
    if (same && !explained) {
      same.confirm(cycle.length, sends);
      same.period.observe(refusedUntil - start, recoveredAt - start, true);
      return this.#hold;
    }

    // A far shorter or longer window is another limit, of which this episode says nothing.
    const span = recoveredAt - start;
    this.#windows = this.#windows.filter(({ confirmed, period: { known } }) =>
      known < span
        ? confirmed && isWindow && known * DISTINCT_PERIODS < span
        : (confirmed || isWindow) && known > span * DISTINCT_PERIODS,
    );
    if (!isWindow) return undefined;

    const suspect = new Window(cycle.length, sends, spanOf(cycle) < MAX_BURST_MS);
    suspect.period.observe(refusedUntil - start, span, false);
    const paced = this.#windows.some(({ confirmed, period }) => confirmed && period.known < span);
    this.#windows.push(suspect);
    return paced ? this.#hold : undefined;
  }

  get #hold(): number {
    return Math.max(MIN_HOLD, ...this.#windows.map(({ size }) => HELD_WINDOWS * size));
  }

  /** People choose round periods, so probes are sent at round times from the window's start. */
  #nextProbeAt(evidence: Evidence): number {
    const { episode } = evidence;
    const { first, latest, roundTrip, pause, stated } = episode;
    if (pause) return -Infinity;
    const { cycle, window } = this.#lastWindow(
      evidence,
      Math.max(latest.sentAt, episode.refusedUntil),
    );
    const isWindow = looksLikeWindow({ ...episode, run: cycle });
    if (!cycle[0] || !(window || isWindow)) return -Infinity;
    const start = cycle[0].sentAt;
    const elapsed = latest.sentAt - start;
    const expected = window?.period.after(elapsed);
    if (expected) return start + expected + MARGIN_MS;
    // A long episode may be a penalty, which is timed from the first refusal.
    const from =
      elapsed > MIN_PENALTY_MS && (window || first.sentAt - start < ROUNDING_MS)
        ? first.sentAt
        : start;
    const round = from + nextRoundPeriod(latest.sentAt - from) + MARGIN_MS + roundTrip;
    return stated ? round : Math.min(round, latest.sentAt + MAX_UNSTATED_GAP_MS);
  }

  /**
   * The requests that filled the window behind this episode, and that window if it is known. Say a
   * server allows 20 a second and 200 in 30 seconds. After a short episode they are the last 20,
   * and after a long one all 200: only a gap about as long as the episode separates two windows.
   */
  #lastWindow(
    { accepted, episode }: Evidence,
    refusedUntil: number,
  ): { cycle: Send[]; window?: Window } {
    const { run, last } = episode;
    const before = accepted.filter(({ sentAt }) => sentAt <= last.sentAt);
    const episodeLength = refusedUntil - (before.at(-1)?.sentAt ?? 0);
    const gap = Math.max(MIN_GAP_MS, episodeLength / DISTINCT_PERIODS);
    const sinceGap = before.slice(
      before.findLastIndex(({ sentAt }, at) => !at || sentAt - before[at - 1]!.sentAt > gap),
    );
    const windows = this.#windows;
    const cycle =
      windows.some(({ confirmed }) => confirmed) || sinceGap.length > run.length ? sinceGap : run;
    for (const window of windows) {
      if (!window.confirmed && window.holds(run.length)) return { cycle: run, window };
      if (window.holds(cycle.length)) return { cycle, window };
      const isFull = window.confirmed && run.length && run.length % window.size === 0;
      if (isFull && episodeLength < 2 * window.period.longest + ROUNDING_MS)
        return { cycle: run.slice(-window.size), window };
    }
    return { cycle };
  }
}
