import { debounce as esToolkitDebounce } from 'es-toolkit';
import fastq from 'fastq';
import { debounce as lodashDebounce } from 'lodash-es';
import pLimit from 'p-limit';
import PQueue from 'p-queue';
import pThrottle from 'p-throttle';
import { debounce, RateLimiter, RequestQueue } from 'sluice-elements/core';
import { expectCount, times } from '../../harness/in-page.js';

const CONCURRENCY = 8;
const LIMIT = 4000;
const INTERVAL_MS = 50;

const adder = (queue) => (task, options) => queue.add(task, options);

/** Each makes the function that adds a task. */
const queues = {
  Sluice: () => adder(new RequestQueue(CONCURRENCY)),
  'p-queue': () => adder(new PQueue({ concurrency: CONCURRENCY })),
  'p-limit': () => pLimit(CONCURRENCY),
  fastq: () => fastq.promise((task) => task(), CONCURRENCY).push,
  'a bare promise each': () => (task) => new Promise((resolve) => task().then(resolve)),
};

const limiters = {
  Sluice: () => adder(new RateLimiter(LIMIT, INTERVAL_MS)),
  'p-queue': () => adder(new PQueue({ intervalCap: LIMIT, interval: INTERVAL_MS, strict: true })),
  'p-throttle': () =>
    pThrottle({ limit: LIMIT, interval: INTERVAL_MS, strict: true })((task) => task()),
};

const debouncers = { Sluice: debounce, Lodash: lodashDebounce, 'es-toolkit': esToolkitDebounce };

let ran = 0;
const task = async () => void ran++;

async function runAll(count, add) {
  await Promise.all(times(count, add));
  expectCount('tasks ran', ran, count);
}

export function plain(contender, count) {
  const add = queues[contender]();
  return runAll(count, () => add(task));
}

export function prioritized(contender, count) {
  const add = queues[contender]();
  // A step that is coprime to 1,000 visits every priority, in no useful order.
  return runAll(count, (index) => add(task, { priority: (index * 617) % 1000 }));
}

export function limited(contender, count) {
  const add = limiters[contender]();
  return runAll(count, () => add(task));
}

export async function aborted(contender, count) {
  const add = queues[contender]();
  const controllers = times(count, () => new AbortController());
  const outcomes = Promise.allSettled(controllers.map(({ signal }) => add(task, { signal })));
  for (let index = 1; index < count; index += 2) controllers[index].abort();
  await outcomes;
  // The first few had started before the aborts, and a bare promise ignores its signal.
  if (contender !== 'a bare promise each') expectCount('tasks ran', ran, count / 2, CONCURRENCY);
}

export async function debounced(contender, count) {
  const { promise, resolve } = Promise.withResolvers();
  const call = debouncers[contender](resolve, 100);
  for (let index = 1; index <= count; index++) call(index);
  expectCount('calls came before the run', await promise, count);
}
