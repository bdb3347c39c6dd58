const PAGE = new URL('growth/page.js', import.meta.url);

const TENTH = 'a tenth of the size';

/** At ten times the usual size, time grows no faster than n log n and little heap stays in use. */
export default async function ({ compare, open }) {
  const grow = (what, action, size, { heapLimit, rounds = 3 }) =>
    compare({
      title: `${size.toLocaleString('en')} ${what}`,
      contenders: ['Sluice'],
      references: [TENTH],
      rounds,
      metrics: {
        cpu: {
          label: 'CPU',
          unit: 'ms',
          within: Number(((10 * Math.log(size)) / Math.log(size / 10)).toFixed(1)),
          of: TENTH,
        },
        heap: { label: 'heap afterwards', unit: 'MB', atMost: heapLimit },
      },
      run: async (name) => (await open(PAGE)).measure(action, name === TENTH ? size / 10 : size),
    });

  await grow('tasks, a tenth of them waiting at once', 'tasks', 2_000_000, { heapLimit: 1 });
  await grow('origins', 'origins', 10_000, { heapLimit: 2 });
  // The limit is the cache's default bound. One round, since Chrome is slow to make responses.
  await grow('cached URLs', 'cachedUrls', 100_000, { heapLimit: 32, rounds: 1 });
}
