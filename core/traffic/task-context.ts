import { isIdempotent } from '../http/methods.js';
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
  return {
    signal: attempt.signal,
    report: (status, headers) => attempt.report(status, new Headers(headers)),
    async fetch(input, init = {}) {
      const call = snapshot(input, init);
      const { url, method, headers } = call.request;
      // What the task really sends outranks the `method` that it declared.
      work.idempotent &&= isIdempotent(method.toUpperCase(), headers);
      work.once ||= call.streamed;

      const added =
        (url === work.target.href && attempt.headers) ||
        (await resolveHeaders(policies.rulesFor(new URL(url)).headers));
      return attempt.send(
        call,
        added,
        call.signal && AbortSignal.any([call.signal, attempt.signal]),
      );
    },
  };
}
