import { startLinkServer } from '../harness/link-server.js';

const PAGE = new URL('gallery/page.js', import.meta.url);
const LIST_PAGE = new URL('gallery/list-page.js', import.meta.url);
const VIEWPORT = { width: 1200, height: 900 };
const FRAMES = 60;
/** Pixels a frame: brisk reading, so that images keep loading. */
const STEP = 20;
const FLING_STEP = 300;
/** Small images on a fast link, which leaves the page's own work. */
const LINK = { http2: true, imageBytes: 2000, megabits: 1000, latency: 0 };

export default async function ({ compare, open, files }) {
  const server = await startLinkServer({ ...LINK, files });
  try {
    for (const count of [1000, 10_000]) {
      await compare({
        title: `${count.toLocaleString('en')} images on a page`,
        contenders: ['Sluice', 'Sluice, wrapped', 'lazysizes', 'vanilla-lazyload'],
        references: ['native', 'an empty tag', 'an empty wrapper'],
        rounds: 3,
        metrics: {
          startUp: { label: 'start-up CPU', unit: 'ms', within: 1, of: 'native' },
          heap: { unit: 'MB' },
          frame: { label: 'CPU a frame', unit: 'ms' },
          script: { label: 'script a frame', unit: 'ms' },
        },
        async run(contender) {
          const page = await open(PAGE, { url: server.url, viewport: VIEWPORT });
          await page.call('setUp', contender, count, 3);
          const { cpu: startUp, heap } = await page.measure('show');
          const { cpu } = await page.measure('scrollFrames', FRAMES, STEP);
          const { script } = await page.measureScript('scrollFrames', FRAMES, STEP);
          return { startUp, heap, frame: cpu / FRAMES, script: script / FRAMES };
        },
      });
    }
    for (const step of [STEP, FLING_STEP]) {
      await compare({
        title: `a grid in <infinite-list>, ${step} px a frame`,
        contenders: ['Sluice', 'native'],
        rounds: 3,
        metrics: { frame: { label: 'CPU a frame', unit: 'ms' } },
        async run(contender) {
          const page = await open(LIST_PAGE, { url: server.url, viewport: VIEWPORT });
          await page.call('setUp', contender);
          const { cpu } = await page.measure('scrollFrames', FRAMES, step);
          return { frame: cpu / FRAMES };
        },
      });
    }
  } finally {
    server.close();
  }
}
