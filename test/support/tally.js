import { appendFileSync } from 'node:fs';

/** Adds a line of counts to the file named by TEST_TALLY, which CI sums over all its runners. */
function record({ passed, failed, skipped }) {
  const file = process.env.TEST_TALLY;
  if (file) appendFileSync(file, `${passed} ${failed} ${skipped}\n`);
}

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

/** The reporter for the browser tests. */
export const browserTally = {
  stop({ sessions }) {
    const counts = { passed: 0, failed: 0, skipped: 0 };
    for (const session of sessions) {
      const outcomes = testsIn(session.testResults).map(({ skipped, passed }) =>
        skipped ? 'skipped' : passed ? 'passed' : 'failed',
      );
      // A file that did not load has no test to blame.
      if (!session.passed && !outcomes.includes('failed')) outcomes.push('failed');
      for (const outcome of outcomes) counts[outcome]++;
    }
    record(counts);
  },
};

/** The reporter for Node's tests. */
export default async function* nodeTally(events) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for await (const { type, data } of events) {
    if (data?.details?.type === 'suite') continue;
    if (type === 'test:pass') counts[data.skip || data.todo ? 'skipped' : 'passed']++;
    if (type === 'test:fail') counts.failed++;
  }
  record(counts);
  yield '';
}
