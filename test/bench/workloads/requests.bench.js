const PAGE = new URL('requests/page.js', import.meta.url);

const LONE_REQUESTS = 300;

/** What `traffic.fetch` and the cache cost a caller, against a server that answers at once. */
export default async function ({ compare, open }) {
  const perHit = (kind, count) => ({
    metrics: { cpu: { label: 'CPU', unit: 'µs', lead: 1 } },
    async run(contender) {
      const page = await open(PAGE);
      await page.call('choose', contender, kind);
      await page.call('together', 100);
      const { cpu } = await page.measure('hits', count);
      return { cpu: (cpu * 1000) / count };
    },
  });

  await compare({
    title: 'a lone request',
    contenders: ['Sluice', 'ky', 'TanStack Query'],
    references: ['fetch', 'fetch, with its body followed'],
    metrics: {
      time: { label: 'time', unit: 'µs' },
      cpu: { label: 'CPU', unit: 'µs', lead: 1 },
      first: { label: 'CPU of the first', unit: 'ms' },
      late: { label: 'sent after a timer or frame', atMost: 0 },
    },
    async run(contender) {
      const page = await open(PAGE);
      await page.call('choose', contender, 'clients');
      const first = await page.measure('oneByOne', 1);
      const { cpu, time } = await page.measure('oneByOne', LONE_REQUESTS);
      return {
        first: first.cpu,
        cpu: (cpu * 1000) / LONE_REQUESTS,
        time: (time * 1000) / LONE_REQUESTS,
        late: await page.call('countLate', 20),
      };
    },
  });

  await compare({
    title: 'a cache hit on a value',
    contenders: ['Sluice RequestCache', 'lru-cache', 'TanStack Query'],
    ...perHit('valueCaches', 200_000),
  });

  await compare({
    title: 'a cache hit on a Response, with its body read',
    contenders: ['Sluice traffic.fetch', 'lru-cache', 'TanStack Query'],
    references: ['a new Response'],
    ...perHit('responseCaches', 3000),
  });

  for (const [what, kind, sluice] of [
    ['value', 'valueCaches', 'Sluice RequestCache'],
    ['Response', 'responseCaches', 'Sluice traffic.fetch'],
  ]) {
    await compare({
      title: `10,000 callers sharing 100 URLs, each getting a ${what}`,
      contenders: [sluice, 'lru-cache', 'TanStack Query'],
      rounds: 3,
      metrics: { cpu: { label: 'CPU', unit: 'ms', lead: 1 }, time: { unit: 'ms' } },
      async run(contender) {
        const page = await open(PAGE);
        await page.call('choose', contender, kind);
        return page.measure('together', 10_000);
      },
    });
  }
}
