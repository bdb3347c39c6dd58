/*
 * Runs a policy's `renew` when requests are answered 401: once for any number of them, and in one
 * tab at a time, since a refresh token may be good for only one use.
 */
import { abortable } from '../async/abortable.js';
import { timeoutError } from '../async/errors.js';
import { wait } from '../async/wait.js';
import { upsert } from '../queue/upsert.js';
import type { Attempt } from '../scheduler/attempt.js';
import type { Call, Renewer } from '../scheduler/call.js';
import type { Rules } from '../scheduler/policies.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import { deadline } from '../timing/deadline.js';
import { resolveHeaders } from './policy-headers.js';

/** A `renew` that takes longer has failed. */
const RENEWAL_TIMEOUT_MS = 30_000;

/** A 401 this soon after a renewal shows that renewing does not help. */
const FRESH_MS = 5000;

/** The lock is kept this much longer, since a write to `localStorage` reaches other tabs late. */
const SETTLE_MS = 100;

interface State {
  /** Resolves to whether it succeeded. */
  running?: Promise<boolean>;
  /** The ids of the calls that `renew` itself may have made: from the first, those at its start. */
  firstId: number;
  lastOwnId: number;
  /** When the last one ended, whether it succeeded, and whether a request has been let in since. */
  endedAt: number;
  succeeded: boolean;
  helped: boolean;
}

export class Renewals implements Renewer {
  readonly #scheduler: Scheduler;
  /**
   * By the scope of the policy, so that a `renew` that is replaced meanwhile does not run beside
   * it.
   */
  readonly #states = new Map<string, State>();

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  /** Later calls are not held, since the renewal's own request may be among them. */
  pending({ id }: Call, { renewal }: Rules): Promise<unknown> | undefined {
    const state = renewal && this.#states.get(renewal.scope);
    return state && id < state.firstId ? state.running : undefined;
  }

  answered(
    call: Call,
    rules: Rules,
    attempt: Attempt,
    renewedBefore: boolean,
  ): Promise<boolean> | undefined {
    if (!rules.renewal) return undefined;
    const state = upsert(this.#states, rules.renewal.scope, (): State => ({
      firstId: 0,
      lastOwnId: 0,
      endedAt: -Infinity,
      succeeded: false,
      helped: true,
    }));
    const { status, startedAt } = attempt;
    const isOutdated = startedAt < state.endedAt;
    if (status !== 401) {
      state.helped ||= !isOutdated && status > 0 && status < 400;
      return undefined;
    }
    if (state.running) {
      return call.id > state.firstId && call.id < state.lastOwnId ? undefined : state.running;
    }
    if (isOutdated) return state.succeeded ? Promise.resolve(true) : undefined;
    const isFresh = startedAt - state.endedAt < FRESH_MS;
    if (isFresh && (renewedBefore || !state.helped)) {
      // The token may have been refused because another tab is replacing it right now.
      return inOneTab(this.#lockName(rules), () => headersChanged(rules, attempt));
    }
    return (state.running = this.#renew(state, rules, attempt));
  }

  #lockName({ renewal }: Rules): string | undefined {
    const { channel } = this.#scheduler;
    return channel && `sluice ${channel} renew ${renewal!.scope}`;
  }

  async #renew(state: State, rules: Rules, attempt: Attempt): Promise<boolean> {
    const scheduler = this.#scheduler;
    const { clock, session } = scheduler;
    const { renew } = rules.renewal!;
    const run = async (): Promise<void> => {
      // Another tab may have renewed the token since this request left.
      if (await headersChanged(rules, attempt)) return;
      session.throwIfAborted();
      const renewed = renew();
      state.lastOwnId = scheduler.nextId();
      await renewed;
    };
    const bounded = (): Promise<void> => {
      const timeout = new AbortController();
      const stop = deadline(clock, RENEWAL_TIMEOUT_MS, () =>
        timeout.abort(timeoutError(RENEWAL_TIMEOUT_MS)),
      );
      return abortable(run(), timeout.signal).finally(stop);
    };

    state.firstId = scheduler.nextId();
    scheduler.requeueAll();
    state.succeeded = await inOneTab(this.#lockName(rules), bounded, () =>
      wait(SETTLE_MS, { clock }),
    ).then(
      () => true,
      () => false,
    );
    Object.assign(state, { running: undefined, endedAt: clock.now(), helped: false });
    return state.succeeded;
  }
}

/**
 * Whether the policy gives other credentials now than those that an attempt was sent with. Other
 * headers, such as a request id or a time, may differ for reasons of their own.
 */
async function headersChanged(rules: Rules, { options }: Attempt): Promise<boolean> {
  const current = await resolveHeaders(rules.headers).catch(() => new Headers());
  return [...current].some(
    ([name, value]) => /authorization|token|jwt/.test(name) && value !== options.headers?.get(name),
  );
}

/**
 * Runs a task under a Web Lock, which is kept until `settle` is done too. Without one, it just
 * runs.
 */
function inOneTab<T>(
  name: string | undefined,
  task: () => Promise<T>,
  settle?: () => Promise<void>,
): Promise<T> {
  const locks = globalThis.navigator?.locks;
  if (!name || !locks) return task();
  return new Promise((resolve) => {
    let granted = false;
    const locked = (): Promise<unknown> => {
      granted = true;
      const done = task();
      resolve(done);
      return done.then(settle, () => {});
    };
    // Sandboxed frames have the API and refuse its use.
    locks.request(name, locked).catch(() => granted || resolve(task()));
  });
}
