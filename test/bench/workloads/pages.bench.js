import { startLinkServer } from '../harness/link-server.js';
import { renderShop } from './pages/markup.js';

const PAGE = new URL('pages/page.js', import.meta.url);
const VIEWPORT = { width: 1200, height: 900 };
const LINK = { http2: true, megabits: 10, latency: 150 };
/** Long enough for every contender's script to have run, in ms. */
const WARM_UP = 700;
/** From how far before the end the reader scrolls in px, how fast in px a second, and for how many ms. */
const READING = [3000, 1500, 3000];

const SHOPS = [
  { title: '20 pages of 12 products', pages: 20, perPage: 12, menuLinks: 20 },
  { title: '8 pages of 600 products and a large menu', pages: 8, perPage: 600, menuLinks: 2000 },
];

/** Infinite scroll through pages that a server renders whole. */
export default async function ({ compare, open, files }) {
  for (const shop of SHOPS) {
    await compare({
      title: shop.title,
      contenders: ['Sluice', 'htmx', 'Infinite Scroll'],
      rounds: 3,
      metrics: {
        stuck: { label: 'waiting while reading', unit: '%' },
        shift: { label: 'layout shift', atMost: 0 },
        time: { label: 'a page, End held', unit: 'ms' },
        cpu: { label: 'CPU a page', unit: 'ms' },
        script: { label: 'scripts and CSS', unit: 'kB' },
      },
      async run(contender) {
        const server = await startLinkServer({
          ...LINK,
          files: { ...files, ...renderShop(contender, shop) },
        });
        const visit = async () => {
          const page = await open(PAGE, { url: `${server.url}page-1.html`, viewport: VIEWPORT });
          await page.call('rest', WARM_UP);
          return page;
        };
        try {
          const reading = await (await visit()).call('read', ...READING);
          const script = (server.sent('.js') + server.sent('.css')) / 1000;
          const { time, cpu } = await (
            await visit()
          ).measure('reachEnd', shop.pages * shop.perPage);
          const added = shop.pages - 1;
          return { ...reading, script, time: time / added, cpu: cpu / added };
        } finally {
          server.close();
        }
      },
    });
  }
}
