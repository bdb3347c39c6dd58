import { RequestQueue, Traffic } from 'sluice-elements/core';
import { expectCount, times } from '../../harness/in-page.js';

const WAVES = 10;
const BODY = 'x'.repeat(1000);

// These outlive each run, so that whatever they fail to drop shows in the heap.
const queue = new RequestQueue(8);
/** Answered on the spot: nothing goes to the network. */
const traffic = new Traffic({}, { fetch: async () => new Response(BODY) });

/** Starts `count` calls in waves of `wave`, each after the last has finished. */
async function inWaves(count, wave, call) {
  for (let first = 0; first < count; first += wave)
    await Promise.all(times(wave, (index) => call(first + index)));
}

const read = (url, init) => traffic.fetch(url, init).then((response) => response.text());

export async function tasks(count) {
  let ran = 0;
  const task = async () => void ran++;
  await inWaves(count, count / WAVES, (index) => queue.add(task, { priority: index % 97 }));
  expectCount('tasks ran', ran, count);
}

export async function origins(count) {
  await inWaves(count, count / WAVES, (index) => read(`https://host-${index}.invalid/`));
  expectCount('requests left', traffic.stats.sent, count);
}

export async function cachedUrls(count) {
  await inWaves(count, 1000, (index) => read(`/items/${index}`, { ttl: Infinity }));
  expectCount('requests left', traffic.stats.sent, count);
}
