import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, totalmem, type } from 'node:os';

const PROFILE_LINES = 20;

const readJson = async (file) => JSON.parse(await readFile(file, 'utf8'));

/** Three significant digits, but every digit of a whole part. */
export const figure = (value) =>
  value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

export async function describeMachine(browser) {
  const { packages } = await readJson(new URL('../package-lock.json', import.meta.url));
  const peers = Object.keys(packages[''].dependencies).map((name) => [
    name,
    packages[`node_modules/${name}`].version,
  ]);
  const memory = Math.round(totalmem() / 2 ** 30);
  return {
    hardware: `${cpus()[0].model}, ${availableParallelism()} cores, ${memory} GiB, ${type()}`,
    browser,
    peers: Object.fromEntries(peers),
  };
}

function describeVerdict({ best, lead, targets }) {
  const standing = lead >= 1 ? `${figure(lead)}× ahead of` : `${figure(1 / lead)}× behind`;
  const outcomes = targets.map(
    ({ text, times, met }) =>
      `${met ? 'met' : 'MISSED'}: ${text}${times ? ` (${figure(times)}×)` : ''}`,
  );
  return [...(best ? [`${standing} ${best}`] : []), ...outcomes].join('; ');
}

export function printComparison({ workload, title, rounds, metrics }) {
  console.log(`\n${workload}: ${title}${rounds > 1 ? ` (medians of ${rounds})` : ''}`);
  const names = [...new Set(metrics.flatMap(({ medians }) => Object.keys(medians)))];
  const nameWidth = Math.max(...names.map((name) => name.length));
  const columns = metrics.map(({ label, unit, medians }) => {
    const cells = [
      unit ? `${label}, ${unit}` : label,
      ...names.map((name) => (name in medians ? figure(medians[name]) : '')),
    ];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => cell.padStart(width));
  });
  for (const [row, name] of ['', ...names].entries())
    console.log(['', name.padEnd(nameWidth), ...columns.map((cells) => cells[row])].join('  '));
  for (const { label, verdicts } of metrics) {
    for (const verdict of verdicts) {
      const text = describeVerdict(verdict);
      if (text) console.log(`  → ${verdict.name}, ${label}: ${text}`);
    }
  }
}

export function printSummary({ hardware, browser, peers }, results) {
  const targets = results
    .flatMap(({ metrics }) => metrics)
    .flatMap(({ verdicts }) => verdicts)
    .flatMap(({ targets }) => targets);
  const met = targets.filter((target) => target.met).length;
  const versions = Object.entries(peers).map((peer) => peer.join(' '));
  console.log(`\n${hardware}; ${browser}\n${versions.join(', ')}`);
  console.log(`Targets: ${met} met, ${targets.length - met} missed`);
}

/** Lists the functions in which a CPU profile spent the most time of their own. */
export function printProfile({ nodes, samples, timeDeltas }) {
  const frames = new Map(nodes.map(({ id, callFrame }) => [id, callFrame]));
  const spent = new Map();
  for (const [index, id] of samples.entries()) {
    const { functionName, lineNumber } = frames.get(id);
    const name = `${functionName || '(anonymous)'}${lineNumber < 0 ? '' : `:${lineNumber + 1}`}`;
    spent.set(name, (spent.get(name) ?? 0) + timeDeltas[index] / 1000);
  }
  console.log('\nProfile, ms of own time:');
  for (const [name, time] of [...spent].sort((a, b) => b[1] - a[1]).slice(0, PROFILE_LINES))
    console.log(`${figure(time).padStart(9)}  ${name}`);
}

/** Adds a result to a JSON file, in place of an earlier one with the same title. */
export async function saveResults(file, machine, result) {
  const { results } = existsSync(file) ? await readJson(file) : { results: [] };
  const earlier = results.findIndex(
    ({ workload, title }) => workload === result.workload && title === result.title,
  );
  results[earlier < 0 ? results.length : earlier] = result;
  await writeFile(file, `${JSON.stringify({ ...machine, results }, null, 2)}\n`);
}
