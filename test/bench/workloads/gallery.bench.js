import { startLinkServer } from '../harness/link-server.js';

const PAGE = new URL('gallery/page.js', import.meta.url);
const VIEWPORT = { width: 1200, height: 900 };
const IMAGES = 600;
/** How long the reader looks at a screen before moving on, in ms. Look-ahead is spent then. */
const GLANCE = 1000;
const READING_TIME = 4000;

const PHOTOS = { across: 3, imageBytes: 60_000, megabits: 10, latency: 40, reading: 600 };
const THUMBNAILS = { across: 6, imageBytes: 12_000, megabits: 6, latency: 150, reading: 400 };

const GALLERIES = [
  { title: 'photos, HTTP/2', ...PHOTOS, http2: true, distance: 30_000, duration: 1000 },
  { title: 'photos, HTTP/1.1', ...PHOTOS, http2: false, distance: 30_000, duration: 1000 },
  {
    title: 'thumbnails on a slow link, a fling that slows down, HTTP/2',
    ...THUMBNAILS,
    http2: true,
    distance: 9000,
    duration: 1500,
    slowing: true,
  },
];

export default async function ({ compare, open, files }) {
  for (const gallery of GALLERIES) {
    const { across, imageBytes, megabits, latency } = gallery;
    const screenBytes = across ** 2 * imageBytes;
    const floor = latency + screenBytes / (megabits * 125);
    await compare({
      title: gallery.title,
      contenders: ['Sluice', 'Sluice, wrapped', 'native', 'lazysizes', 'vanilla-lazyload'],
      references: ['floor'],
      rounds: 3,
      metrics: {
        first: { label: 'first screen', unit: 'ms', within: 1.3, of: 'floor' },
        flung: { label: 'after a fling', unit: 'ms', within: 1.2, of: 'floor' },
        sent: { label: 'sent by then', unit: 'MB', within: 0.5, of: 'vanilla-lazyload' },
        unloaded: { label: 'unloaded while reading', unit: '%', atMost: 1 },
      },
      async run(contender) {
        if (contender === 'floor')
          return { first: floor, flung: floor, sent: (2 * screenBytes) / 1e6 };
        const server = await startLinkServer({ ...gallery, files });
        try {
          const page = await open(PAGE, { url: server.url, viewport: VIEWPORT });
          await page.call('setUp', contender, IMAGES, across);
          const { time: first } = await page.call('show');
          await page.call('rest', GLANCE);
          const flung = await page.call(
            'fling',
            gallery.distance,
            gallery.duration,
            gallery.slowing,
          );
          const sent = server.sent() / 1e6;
          await page.call('rest', GLANCE);
          const unloaded = await page.call('read', gallery.reading, READING_TIME);
          return { first, flung, sent, unloaded };
        } finally {
          server.close();
        }
      },
    });
  }
}
