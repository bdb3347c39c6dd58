import { startLinkServer } from '../harness/link-server.js';
import { renderPage } from './visit/markup.js';

const PAGE = new URL('visit/page.js', import.meta.url);
const PHONE = { viewport: { width: 390, height: 840, isMobile: true }, slowdown: 4 };
const LINK = { megabits: 1.6, latency: 150 };

const PHOTOS = { count: 60, columns: 1, rows: 3, imageBytes: 60_000, http2: true };
const VISITS = [
  { title: 'three photos on the first screen, HTTP/2', ...PHOTOS },
  { title: 'three photos on the first screen, HTTP/1.1', ...PHOTOS, http2: false },
  { title: 'a hero image and two photos, HTTP/2', ...PHOTOS, hero: true },
  {
    title: 'ten of 300 thumbnails, HTTP/2',
    count: 300,
    columns: 2,
    rows: 5,
    imageBytes: 12_000,
    http2: true,
  },
];

/** A phone's first visit to a page of images: the HTML, scripts and images share one slow link. */
export default async function ({ compare, open, files }) {
  for (const visit of VISITS) {
    await compare({
      title: visit.title,
      contenders: [
        'Sluice, CSS inline',
        'Sluice, CSS linked',
        'native',
        'lazysizes',
        'vanilla-lazyload',
      ],
      references: ['wrapped, no sluice.css', '<lazy-img src>'],
      rounds: 3,
      metrics: {
        // 0.95 times the best peer's time.
        first: { label: 'first screen', unit: 'ms', lead: 1.053 },
        lcp: { label: 'LCP', unit: 'ms', within: 1.05, of: 'native' },
        cls: { label: 'layout shift', atMost: 0 },
        script: { label: 'script and CSS files', unit: 'kB' },
      },
      async run(contender) {
        const html = renderPage(contender, visit, PHONE.viewport, files);
        const server = await startLinkServer({
          ...LINK,
          ...visit,
          files: { ...files, '/index.html': html },
        });
        try {
          const page = await open(PAGE, { url: `${server.url}index.html`, early: true, ...PHONE });
          const result = await page.call('firstScreen', visit.columns * visit.rows);
          return { ...result, script: (server.sent('.js') + server.sent('.css')) / 1000 };
        } finally {
          server.close();
        }
      },
    });
  }
}
