import { readdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { buildPackage } from './harness/bundler.js';
import { Pages } from './harness/pages.js';
import { describeMachine, printComparison, printSummary, saveResults } from './harness/report.js';
import { summarize } from './harness/summarize.js';

const WORKLOADS = new URL('workloads/', import.meta.url);
const SUFFIX = '.bench.js';
const DEFAULT_ROUNDS = 5;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string' },
    only: { type: 'string' },
    json: { type: 'string' },
    profile: { type: 'boolean' },
  },
});
const [wanted, ...titleWords] = positionals;

const contains = (text, part) => text.toLowerCase().includes(part.trim().toLowerCase());

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs each contender once a round, starting one further on each time so that none is favoured. */
async function sample({ contenders, references = [], rounds = DEFAULT_ROUNDS, run }, pages) {
  const names = [...contenders, ...references].filter((name) =>
    (options.only ?? '').split(',').some((part) => contains(name, part)),
  );
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < Number(options.rounds ?? rounds); round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      samples[name].push(await run(name));
      await pages.closeAll();
    }
  }
  return samples;
}

const known = (await readdir(WORKLOADS))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const chosen = known.filter((name) => !wanted || name === wanted.toLowerCase());
if (!chosen.length) fail(`No workload is named "${wanted}". There are: ${known.join(', ')}.`);
if (options.rounds && !/^[1-9]\d*$/.test(options.rounds))
  fail(`--rounds must be a whole number from 1, not "${options.rounds}".`);

const { bundle, files } = await buildPackage();
const results = [];
let machine;

for (const workload of chosen) {
  const { default: measure, chromeArgs } = await import(new URL(workload + SUFFIX, WORKLOADS));
  const pages = await Pages.launch({ bundle, chromeArgs, profile: options.profile });
  try {
    machine ??= await describeMachine(await pages.browserVersion());
    await measure({
      bundle,
      files,
      open: (module, settings) => pages.open(module, settings),
      async compare(comparison) {
        if (!titleWords.every((word) => contains(comparison.title, word))) return;
        const result = { workload, ...summarize(comparison, await sample(comparison, pages)) };
        results.push(result);
        printComparison(result);
        if (options.json) await saveResults(options.json, machine, result);
      },
    });
  } finally {
    await pages.close();
  }
}

if (!results.length) fail(`No title in ${wanted} has the words "${titleWords.join(' ')}".`);
printSummary(machine, results);
