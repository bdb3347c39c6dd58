import { overwrites } from '../http/methods.js';
import type { Clock } from '../timing/clock.js';
import { deadline } from '../timing/deadline.js';
import type { Call } from './call.js';

/** A write that leaves within this long of its call was not held back. */
const PROMPT_MS = 10;

/** A write that has had no answer for this long stops holding others. */
const OVERDUE_MS = 30_000;

/**
 * A write of this size may go with `keepalive` too, without using up the browser's 64 KiB for that.
 */
const SMALL_BYTES = 8000;

/**
 * Added to the priority that a write inherits from a waiting read, so that it passes a backlog of
 * equals.
 */
const NUDGE = 1e-6;

/** The outstanding writes to one URL, to one path, or below one path. */
export class WriteGroup {
  readonly all = new Set<Turn>();
  /** Those that have not left promptly, and those that have been sent at least once. */
  readonly held = new Set<Turn>();
  readonly sent = new Set<Turn>();
  latest: Turn | undefined;
  /** Resolves when every write so far has either left promptly or ended. */
  passable: Promise<unknown> | undefined;
}

/** The earlier writes that a call has to do with. */
interface Earlier {
  /** The write before it to the same URL, which it waits for to the end. */
  previous: Turn | undefined;
  /** Those that it must not pass while they are held back or retried. */
  groups: WriteGroup[];
  /** Those that it must not pass while they are retried. */
  siblings: WriteGroup | undefined;
}

/** A call's place among the writes to its path. See `WriteOrder`. */
export class Turn {
  /** Resolves when the call may enter its line. Unset if there is nothing to wait for. */
  readonly ready: Promise<unknown> | undefined;
  /** Later writes may have passed it, so it must not be sent again. */
  passed = false;
  readonly #call: Call;
  readonly #clock: Clock;
  readonly #calledAt: number;
  readonly #earlierGroups: WriteGroup[];
  readonly #ownGroups: WriteGroup[] = [];
  /** The latest writes that it is waiting for. */
  #awaited: Turn[] = [];
  #failed = false;
  readonly #ended: Promise<unknown>;
  readonly #passable: Promise<unknown>;
  #markEnded!: () => void;
  #markPassable!: (value?: unknown) => void;
  #stopTimer: (() => void) | undefined;

  constructor(call: Call, clock: Clock, { previous, groups, siblings }: Earlier) {
    this.#call = call;
    this.#clock = clock;
    this.#calledAt = clock.now();
    this.#earlierGroups = groups;
    const inFlight = [...groups, siblings].flatMap((group) => [...(group?.sent ?? [])]);
    const whole = inFlight.filter((turn) => turn.#failed).concat(previous ?? []);
    const holding = groups.filter(({ held }) => held.size);
    const waits = [...whole.map((turn) => turn.#ended), ...holding.map((group) => group.passable!)];
    this.#awaited = [...whole, ...holding.map(({ latest }) => latest!)];
    this.ready = waits.length ? Promise.all(waits).then(() => (this.#awaited = [])) : undefined;
    // A write that is aborted while it waits ends early, and must not let the next one jump ahead.
    this.#ended = new Promise<void>((resolve) => (this.#markEnded = resolve)).then(
      () => this.ready,
    );
    this.#passable = new Promise((resolve) => (this.#markPassable = resolve));
    void this.#ended.then(this.#markPassable);
  }

  /** Makes this write one of a group until it ends. */
  join(group: WriteGroup, onEmpty: () => void): void {
    this.#ownGroups.push(group);
    group.all.add(this);
    group.held.add(this);
    group.latest = this;
    group.passable = Promise.all([group.passable, this.#passable]).then(() => {});
    void this.#ended.then(() => {
      for (const members of [group.all, group.held, group.sent]) members.delete(this);
      if (!group.all.size) onEmpty();
    });
  }

  /** Has the writes that this call waits for leave as soon as it would itself. */
  pushEarlier(): void {
    const { id, priority, urgent, writes } = this.#call;
    if (urgent) {
      const calls = this.#earlierGroups.flatMap(({ all }) => [...all].map((turn) => turn.#call));
      for (const call of calls.filter((each) => each.id < id).sort((a, b) => a.id - b.id)) {
        call.keepalive ||= (call.work.bytes ?? Infinity) <= SMALL_BYTES;
        call.expedite();
      }
    }
    const turns = new Set(this.#awaited);
    for (const turn of turns) {
      if (!turn.#call.inheritPriority(writes ? priority : priority + NUDGE)) continue;
      for (const earlier of turn.#awaited) turns.add(earlier);
    }
  }

  sent(attempt: number): void {
    const { id, writes, work } = this.#call;
    for (const { sent } of writes ? this.#earlierGroups : []) {
      for (const turn of sent) turn.passed ||= turn.#call.id < id;
    }
    if (!overwrites(work.method)) return;
    const isPrompt = attempt === 1 && this.#clock.now() - this.#calledAt < PROMPT_MS;
    if (isPrompt) this.#markPassable();
    for (const { held, sent } of this.#ownGroups) {
      sent.add(this);
      if (isPrompt) held.delete(this);
    }
    this.#stopTimer = deadline(this.#clock, OVERDUE_MS, () => {
      this.passed = true;
      this.#markEnded();
    });
  }

  /** Unless the call now ends, the attempt has failed. */
  answered(): void {
    this.#stopTimer?.();
    this.#failed = true;
  }

  end(): void {
    this.#stopTimer?.();
    this.#markEnded();
  }
}
