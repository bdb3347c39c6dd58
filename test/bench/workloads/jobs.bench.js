import { startLimitedServer } from '../../support/limited-server.js';
import { floor } from './burst/floor.js';

const PAGE = new URL('jobs/page.js', import.meta.url);
const ROUNDS = 3;
const LIMIT = { rate: 70, burst: 15 };
const COST = { time: { unit: 'ms' }, cpu: { label: 'CPU', unit: 'ms' } };

/** An API that has stopped accepting the page's first token. */
const expired = ({ url, headers }) =>
  url !== '/api/token' && headers.authorization !== 'fresh' ? 401 : undefined;

/** Bulk jobs, uploads and token renewal, each beside the code that one would write without it. */
export default async function ({ compare, open }) {
  async function measure(serverOptions, action, ...args) {
    const server = await startLimitedServer({ status: 429, ...serverOptions });
    try {
      const page = await open(PAGE, { url: server.url });
      return await page.measure(action, ...args);
    } finally {
      await server.close();
    }
  }

  for (const [count, limit] of [[25], [3000], [700, LIMIT]]) {
    await compare({
      title: `a bulk job of ${count} POSTs, ${limit ? `limit_req ${limit.rate}r/s` : 'no limit'}`,
      contenders: ['Sluice', 'p-queue at 6, with ky', 'p-queue at 100, with ky'],
      references: ['fetch'],
      rounds: limit || count > 1000 ? 1 : ROUNDS,
      metrics: {
        completed: { higherIsBetter: true, atLeast: count },
        ...COST,
        ...(limit && { overFloor: { label: 'time over the floor', atMost: 1.2 } }),
      },
      async run(client) {
        const result = await measure(limit, 'post', client, count);
        return { ...result, overFloor: limit && result.time / floor(count, limit) };
      },
    });
  }

  await compare({
    title: `five clicks during a bulk job of 700 POSTs, limit_req ${LIMIT.rate}r/s`,
    contenders: ['Sluice'],
    rounds: ROUNDS,
    metrics: {
      completed: { higherIsBetter: true, atLeast: 700 },
      click: { label: 'slowest click', unit: 'ms', atMost: 500 },
      overFloor: { label: 'time over the floor', atMost: 1.2 },
    },
    async run() {
      const result = await measure(LIMIT, 'clickDuringJob', 700);
      return { ...result, overFloor: result.time / floor(700, LIMIT) };
    },
  });

  for (const [size, bytes] of Object.entries({ '20 kB': 20e3, '9 MB': 9e6 })) {
    await compare({
      title: `ten uploads of ${size} with progress, one after another`,
      contenders: ['Sluice', 'XMLHttpRequest'],
      rounds: ROUNDS,
      metrics: COST,
      run: (client) => measure({ latency: 20 }, 'send', client, 10, bytes),
    });
  }

  for (const count of [8, 800]) {
    await compare({
      title: `${count} GETs at once with an expired token`,
      contenders: ['Sluice', 'fetch, with one shared renewal'],
      rounds: ROUNDS,
      metrics: {
        completed: { higherIsBetter: true, atLeast: count },
        renewals: { atMost: 1 },
        unauthorized: { label: 'answered 401' },
        ...COST,
      },
      run: (client) => measure({ fault: expired }, 'readWithExpiredToken', client, count),
    });
  }
}
