// Runs the tests that need more than a Chrome: all of them, or the suites named as arguments.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

/** A test that hangs fails after this long, so that the others still run. */
const TEST_TIMEOUT_MS = 15 * 60_000;

const succeeds = (program, args, env) =>
  spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;

function inNode(folder) {
  const files = readdirSync(`test/${folder}`).filter((file) => file.endsWith('.test.js'));
  if (!files.length) throw new Error(`test/${folder} has no tests.`);
  return succeeds(process.execPath, [
    '--test',
    '--test-concurrency=1',
    `--test-timeout=${TEST_TIMEOUT_MS}`,
    ...['spec', './test/support/tally.js'].flatMap((reporter) => [
      `--test-reporter=${reporter}`,
      '--test-reporter-destination=stdout',
    ]),
    ...files.map((file) => `test/${folder}/${file}`),
  ]);
}

const inEngine = (ENGINE) => succeeds('npx', ['web-test-runner'], { ENGINE });

const suites = {
  simulation: inNode,
  servers: inNode,
  stories: inNode,
  package: inNode,
  manual: inNode,
  frameworks: inNode,
  firefox: inEngine,
  webkit: inEngine,
};

const known = Object.keys(suites);
const named = process.argv.slice(2).map((name) => name.toLowerCase());
const unknown = named.find((name) => !known.includes(name));
if (unknown) {
  console.error(`No suite is named "${unknown}". There are: ${known.join(', ')}.`);
  process.exit(1);
}

const failed = [];
for (const name of named.length ? named : known) {
  console.log(`\n== ${name}`);
  if (!suites[name](name)) failed.push(name);
}
if (failed.length) {
  console.error(`\nSuites that failed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
