import { startLimitedServer } from '../../support/limited-server.js';
import { seeded } from '../../support/seeded.js';
import { floor } from './burst/floor.js';

const PAGE = new URL('burst/page.js', import.meta.url);
const PEERS = ['fetch', 'ky', 'TanStack Query', 'p-queue at 6 + ky', 'p-queue at 32 + ky'];
const COUNT = 600;

const fixedWindow = (limit, windowMs, standardHeaders) => ({
  window: { limit, windowMs, standardHeaders, legacyHeaders: standardHeaders === undefined },
});

/** The first three are run beside the peers. The rest show that Sluice is not tuned to those. */
const LIMITS = {
  'limit_req 50r/s, burst 20, 503': { rate: 50, burst: 20, peers: true },
  'limit_req 50r/s, burst 20, 429 with Retry-After': {
    rate: 50,
    burst: 20,
    status: 429,
    retryAfter: 1,
    peers: true,
  },
  'express-rate-limit 100 per 2 s, draft 8': { ...fixedWindow(100, 2000, 'draft-8'), peers: true },
  'limit_conn 12': { connections: 12 },
  'limit_conn 30, 400 ms latency': { connections: 30, latency: 400 },
  'limit_req 35r/s, burst 8, 300 ms latency': { rate: 35, burst: 8, latency: 300 },
  'limit_req 140r/s, burst 30, 20 ms latency': { rate: 140, burst: 30, latency: 20 },
  'limit_req 80r/s, burst 15, refusals hidden by CORS': {
    rate: 80,
    burst: 15,
    status: 429,
    crossOrigin: true,
  },
  'limit_req 40r/s, burst 10, HTTP/1.1': { rate: 40, burst: 10, http1: true },
  'limit_req 60r/s, no burst': { rate: 60 },
  'express-rate-limit 75 per 1 s, X-RateLimit': fixedWindow(75, 1000),
  'express-rate-limit 130 per 2.5 s, draft 7': fixedWindow(130, 2500, 'draft-7'),
  'express-rate-limit 120 per 3 s, no headers': fixedWindow(120, 3000, false),
};

/** Bursts of distinct GETs through real nginx, against limits that the page is not told of. */
export default async function ({ compare, open }) {
  async function run(client, options, count = COUNT) {
    const server = await startLimitedServer(options);
    try {
      const origin = options.http1 ? server.plainUrl : server.url;
      const page = await open(PAGE, { url: options.crossOrigin ? server.plainUrl : origin });
      return await page.call('burst', client, origin, count);
    } finally {
      await server.close();
    }
  }

  const completed = (atLeast) => ({ higherIsBetter: true, atLeast });

  for (const [title, limit] of Object.entries(LIMITS)) {
    await compare({
      title,
      contenders: ['Sluice'],
      references: limit.peers ? PEERS : [],
      rounds: 1,
      metrics: {
        completed: completed(COUNT),
        refused: { atMost: 40 + COUNT * 0.02 },
        overFloor: { label: 'time over the floor', atMost: 1.2 },
      },
      async run(client) {
        const result = await run(client, limit);
        return { ...result, overFloor: result.time / floor(COUNT, limit) };
      },
    });
  }

  await compare({
    title: 'no limit, 600 at once',
    contenders: ['Sluice'],
    references: PEERS,
    rounds: 3,
    metrics: { completed: completed(COUNT), time: { unit: 'ms', within: 1.5, of: 'fetch' } },
    run: (client) => run(client, {}),
  });

  await compare({
    title: 'no limit, 5,000 at once',
    contenders: ['Sluice'],
    references: ['fetch'],
    rounds: 1,
    metrics: { completed: completed(5000), time: { unit: 'ms' } },
    run: (client) => run(client, {}, 5000),
  });

  await compare({
    title: 'no limit, 50,000 at once',
    contenders: ['Sluice'],
    references: ['p-queue at 100 + fetch'],
    rounds: 1,
    metrics: {
      completed: completed(50_000),
      time: { unit: 'ms' },
      calling: { label: 'making the calls', unit: 'ms' },
      frames: { label: 'longest gap between frames', unit: 'ms', atMost: 500 },
      timers: { label: 'longest gap between timers', unit: 'ms', atMost: 500 },
    },
    async run(client) {
      const server = await startLimitedServer({ latency: 5 });
      const page = await open(PAGE, { url: server.url });
      return page.call('longestFreeze', client, server.url, 50_000).finally(server.close);
    },
  });

  const random = seeded(1);
  for (const [title, within, fault] of [
    ['beside a URL that always fails', 1.5, ({ url }) => (url === '/api/0' ? 503 : undefined)],
    ['with 5% random 503s', 2, () => (random() < 0.05 ? 503 : undefined)],
  ]) {
    await compare({
      title: `a burst ${title}`,
      contenders: ['Sluice'],
      references: ['no faults'],
      metrics: { completed: completed(COUNT - 1), time: { unit: 'ms', within, of: 'no faults' } },
      run: (name) => run('Sluice', name === 'Sluice' ? { fault } : {}),
    });
  }
}
