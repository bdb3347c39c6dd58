import { isIdempotent, isSafe } from '../http/methods.js';
import type { Attempt } from '../scheduler/attempt.js';
import type { Work } from '../scheduler/call.js';
import type { Scheduler } from '../scheduler/scheduler.js';
import type { TaskContext } from '../scheduler/types.js';
import { resolveHeaders } from './policy-headers.js';
import { send } from './send.js';
import { snapshot } from './snapshot.js';
import type { Fetch } from './transport.js';

/** What a scheduled task is given for one attempt. */
export function taskContext(
  attempt: Attempt,
  work: Work<unknown>,
  { policies, clock }: Scheduler,
  fetch: Fetch,
): TaskContext {
  let requests = 0;
  return {
    signal: attempt.signal,
    report(status, headers) {
      attempt.multipleRequests ||= ++requests > 1;
      attempt.report(status, new Headers(headers));
    },
    async fetch(input, init = {}) {
      const call = snapshot(input, init);
      const { target, method } = call;
      attempt.multipleRequests ||= ++requests > 1;
      // What the task really sends outranks the `method` that it declared.
      work.safe &&= isSafe(method);
      work.idempotent &&= isIdempotent(method, call.headers);
      work.once ||= call.streamed;

      const headers =
        (target.url === work.target.url && attempt.options.headers) ||
        (await resolveHeaders(policies.rulesFor(target).headers));
      const signal = call.signal && AbortSignal.any([call.signal, attempt.signal]);
      return send(attempt, call, { fetch, clock, headers, signal });
    },
  };
}
