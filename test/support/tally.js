import { appendFileSync } from 'node:fs';

/** Adds a line of counts to the file named by TEST_TALLY, which CI sums over all its runners. */
function record({ passed, failed, skipped }) {
  const file = process.env.TEST_TALLY;
  if (file) appendFileSync(file, `${passed} ${failed} ${skipped}\n`);
}

/** Adds a failure to the file named by TEST_FAILURES, which CI repeats at the end of its long log. */
function recordFailure(file, name, error) {
  const log = process.env.TEST_FAILURES;
  const details = `${error?.message}\n${error?.stack}`.slice(0, 2000);
  if (log) appendFileSync(log, `${file}: ${name}\n${details}\n\n`);
}

const testsIn = (suite) => (suite ? [...suite.tests, ...suite.suites.flatMap(testsIn)] : []);

/** The reporter for the browser tests. */
export const browserTally = {
  stop({ sessions }) {
    const counts = { passed: 0, failed: 0, skipped: 0 };
    for (const session of sessions) {
      const tests = testsIn(session.testResults);
      for (const { name, error } of tests) if (error) recordFailure(session.testFile, name, error);
      for (const error of session.errors) recordFailure(session.testFile, 'the file', error);
      const outcomes = tests.map(({ skipped, passed }) =>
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
    if (type !== 'test:fail') continue;
    counts.failed++;
    recordFailure(data.file, data.name, data.details.error.cause ?? data.details.error);
  }
  record(counts);
  yield '';
}
