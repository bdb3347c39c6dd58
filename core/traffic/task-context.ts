import { isIdempotent, isSafe } from '../http/methods.js';
import type { Attempt } from './attempt.js';
import type { Work } from './job.js';
import type { Policies } from './policies.js';
import { resolveHeaders } from './policy-headers.js';
import { snapshot } from './snapshot.js';
import type { TaskContext } from './types.js';

/** What a scheduled task is given for one attempt. */
export function taskContext(
  attempt: Attempt,
  work: Work<unknown>,
  policies: Policies,
): TaskContext {
  let requests = 0;
  return {
    signal: attempt.signal,
    report(status, headers) {
      attempt.compound ||= ++requests > 1;
      attempt.report(status, new Headers(headers));
    },
    async fetch(input, init = {}) {
      const call = snapshot(input, init);
      const { target, method } = call;
      attempt.compound ||= ++requests > 1;
      // What the task really sends outranks the `method` that it declared.
      work.safe &&= isSafe(method);
      work.idempotent &&= isIdempotent(method, call.headers);
      work.once ||= call.streamed;

      const added =
        (target.url === work.target.url && attempt.headers) ||
        (await resolveHeaders(policies.rulesFor(target).headers));
      return attempt.send(
        call,
        added,
        call.signal && AbortSignal.any([call.signal, attempt.signal]),
      );
    },
  };
}
