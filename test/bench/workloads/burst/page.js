import { QueryClient } from '@tanstack/query-core';
import ky from 'ky';
import PQueue from 'p-queue';
import { Traffic } from 'sluice-elements/core';

async function read(response) {
  if (!response.ok) throw new Error(`Status ${response.status}`);
  return response.json();
}

function queued(concurrency, fetch) {
  const queue = new PQueue({ concurrency });
  return (url) => queue.add(() => ky(url, { fetch, retry: 10 }).json());
}

/** Each makes a `get(url)` that sends through the given `fetch`, with its library's defaults. */
const CLIENTS = {
  Sluice(fetch) {
    const traffic = new Traffic(undefined, { fetch });
    return (url) => traffic.fetch(url).then(read);
  },
  fetch: (fetch) => (url) => fetch(url).then(read),
  ky: (fetch) => (url) => ky(url, { fetch }).json(),
  'TanStack Query'(fetch) {
    const client = new QueryClient();
    // Three retries are what its hooks default to.
    return (url) =>
      client.fetchQuery({ queryKey: [url], queryFn: () => fetch(url).then(read), retry: 3 });
  },
  'p-queue at 100 + fetch'(fetch) {
    const queue = new PQueue({ concurrency: 100 });
    return (url) => queue.add(() => fetch(url).then(read));
  },
  'p-queue at 6 + ky': (fetch) => queued(6, fetch),
  'p-queue at 32 + ky': (fetch) => queued(32, fetch),
};

/** Asks for `count` URLs at once. `time` is until the last that succeeds. */
export async function burst(client, origin, count) {
  const result = { completed: 0, refused: 0, time: 0 };
  const get = CLIENTS[client](async (input, init) => {
    let response;
    try {
      return (response = await fetch(input, init));
    } finally {
      if (!response?.ok) result.refused++;
    }
  });
  const start = performance.now();
  await Promise.allSettled(
    Array.from({ length: count }, async (_, index) => {
      await get(`${origin}/api/${index}`);
      result.completed++;
      result.time = performance.now() - start;
    }),
  );
  return result;
}

/** Calls `schedule` over and over. The returned function stops, and gives the longest gap. */
function watchGaps(schedule) {
  let [longest, last, stopped] = [0, performance.now(), false];
  schedule(function tick() {
    const now = performance.now();
    [longest, last] = [Math.max(longest, now - last), now];
    if (!stopped) schedule(tick);
  });
  return () => ((stopped = true), longest);
}

/** As `burst`, with the time that making the calls took, and the longest gaps after that. */
export async function longestFreeze(client, origin, count) {
  const start = performance.now();
  const done = burst(client, origin, count);
  await new Promise((resolve) => setTimeout(resolve));
  const calling = performance.now() - start;
  const frameGap = watchGaps(requestAnimationFrame);
  const timerGap = watchGaps((tick) => setTimeout(tick, 10));
  return { ...(await done), calling, frames: frameGap(), timers: timerGap() };
}
