import { it } from 'node:test';
import { untilText } from '../observe.js';

/** Serves a block as the first page, and the same block with other contents for any query. */
export default function ({ take, open }) {
  const [paged, searched, js] = [take('html'), take('html'), take('js')];
  const answerWith = (html) => (app) =>
    app.get('/', (request, response, next) => (request.url === '/' ? next() : response.send(html)));

  it('adds the next page, whose items a listener can set up', async (test) => {
    const last = paged.replace('Teapot', 'Mug').replace(/<a rel="next".*/, '');
    const html = paged.replace('sync-url', 'sync-url manual');
    const { page } = await open(test, { html, js, routes: answerWith(last) });
    await page.click('[rel=next]');
    await untilText(page, '.product.new', 'Mug');
  });

  it('searches, and takes the count from the fetched page', async (test) => {
    const found = searched.replace('Desk lamp', 'Mug').replace('>1<', '>7<');
    const { page } = await open(test, { html: searched, routes: answerWith(found) });
    await page.type('[name=q]', 'mug');
    await untilText(page, '.product', 'Mug');
    await untilText(page, 'output', '7');
  });
}
