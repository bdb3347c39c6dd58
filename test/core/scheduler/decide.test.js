import { expect } from '@open-wc/testing';
import { readAnswer } from '../../../core/scheduler/answer.ts';
import { decide } from '../../../core/scheduler/decide.ts';

const GET = { retries: 3, maxWait: 60_000, repeatable: true, failures: 0, requeues: 0 };
const POST = { ...GET, repeatable: false };
const waitFor = (seconds) => ({ headers: new Headers({ 'retry-after': seconds }) });

describe('decide', () => {
  for (const [what, status, call, expected, report] of [
    ['a success', 200, GET, 'deliver'],
    ['a 404', 404, GET, 'deliver'],
    ['a 500', 500, GET, 'retry'],
    ['a network error', 0, GET, 'retry'],
    ['a failure with no retries left', 502, { ...GET, failures: 3 }, 'deliver'],
    [
      "a route's refusal with no retries left",
      429,
      { ...GET, failures: 3, cause: 'route' },
      'requeue',
    ],
    ['one refusal too many', 429, { ...GET, cause: 'route', requeues: 20 }, 'retry'],
    ['a refusal with retries: 0', 429, { ...GET, retries: 0, cause: 'route' }, 'deliver'],
    ['a lone failure on a limited route', 503, { ...GET, cause: 'unclear' }, 'requeue-later'],
    ['one such failure too many', 503, { ...GET, cause: 'unclear', requeues: 10 }, 'retry'],
    ['a refused stream', 429, { ...GET, once: true }, 'deliver'],
    ['a refused POST', 429, POST, 'retry'],
    ['a POST that may have been applied', 503, { ...POST, cause: 'route' }, 'deliver'],
    ['a POST refused after a redirect', 429, POST, 'deliver', { multipleRequests: true }],
    ["a POST with GitHub's 403", 403, POST, 'retry', waitFor(1)],
    ['a minute that is rounded up', 429, GET, 'retry', waitFor(61)],
    ['a longer wait', 429, GET, 'deliver', waitFor(63)],
    ['a longer wait under a longer maxWait', 429, { ...GET, maxWait: 9e5 }, 'retry', waitFor(900)],
    ['any wait under maxWait: 0', 429, { ...GET, maxWait: 0 }, 'deliver', waitFor(1)],
    ['a wait of decades, which is ignored', 429, GET, 'retry', waitFor(1e9)],
    ["a repeated DELETE's 404", 404, { ...GET, mayBeApplied: true }, 'deliver-earlier'],
    ["a repeated PUT's 412", 412, { ...GET, mayBeApplied: true }, 'deliver-earlier'],
    ['a 401', 401, POST, 'deliver'],
    ['a 401 once there are new credentials', 401, { ...POST, renewed: true }, 'requeue'],
    [
      'such a 401 after a redirect',
      401,
      { ...POST, renewed: true },
      'deliver',
      { multipleRequests: true },
    ],
    ['a 409', 409, GET, 'deliver'],
    ['a 409 for our own key', 409, { ...GET, keyed: true }, 'retry'],
    [
      'a 409 for a key that we know is running',
      409,
      { ...GET, keyed: true, mayBeApplied: true, failures: 5 },
      'retry',
    ],
    [
      'a 409 that does not end',
      409,
      { ...GET, keyed: true, mayBeApplied: true, failures: 8 },
      'deliver',
    ],
  ]) {
    it(`says ${expected} for ${what}`, () => {
      expect(decide(readAnswer({ status, ...report }, [429], 0), call)).to.equal(expected);
    });
  }
});
