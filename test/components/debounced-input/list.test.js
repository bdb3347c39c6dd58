import { expect, oneEvent } from '@open-wc/testing';
import '../../../components/infinite-list/index.ts';
import { useConsole } from '../interaction.js';
import { mount, press, type } from './mount.js';

const START = location.href;

describe('<debounced-input for>', () => {
  const warnings = useConsole('warn');
  let api;
  beforeEach(() => (api = `/api/@${crypto.randomUUID()}`));
  afterEach(() => history.replaceState(null, '', START));

  const list = (attributes = '') => `
    <infinite-list id="list" manual src="${api}/products" ${attributes}>
      <template><p data-text="name"></p></template>
    </infinite-list>`;
  // No test here lets the wait pass: Enter sends.
  const input = (attributes = 'name="q"') =>
    `<debounced-input for="list" wait="1h" ${attributes}></debounced-input>`;
  const stats = async (until) => (await fetch(`${api}/stats?${until}`)).json();

  /** The queries that the server has had, once it has answered `count`. */
  async function queries(count) {
    const { log } = await stats(`completed=${count}`);
    return log.map(({ url }) => Object.fromEntries(new URL(url, START).searchParams));
  }

  it('has the value at load in the first request, before or after the list', async () => {
    await mount(input('name="q" value="lamp"') + list() + input('name="sort" value="rating"'));
    expect(await queries(1)).to.eql([{ q: 'lamp', sort: 'rating' }]);
  });

  it('has the address’s value in the first request', async () => {
    history.replaceState(null, '', `${START}&q=desk`);
    await mount(list() + input('name="q" value="lamp" sync-url'));
    expect(await queries(1)).to.eql([{ q: 'desk' }]);
  });

  it('merges over the list’s params, which stay the author’s', async () => {
    const { page } = await mount(input() + list('params="q=desk&sort=rating"'));
    await queries(1);
    await type('a');
    await press('Enter');
    await queries(2);
    page.querySelector('#list').params = { q: 'chair' };
    await queries(3);
    await press('Backspace');
    expect(await queries(4)).to.eql([
      { q: 'desk', sort: 'rating' },
      { q: 'a', sort: 'rating' },
      { q: 'a' },
      { q: 'chair' },
    ]);
  });

  it('shows the later search, and aborts the slow one before it', async () => {
    await fetch(`${api}/switches`, {
      method: 'PUT',
      body: JSON.stringify({ hold: 'head', only: 'q=de' }),
    });
    const { page, field } = await mount(input() + list());
    const results = page.querySelector('#list');
    await queries(1);
    await type('de');
    await press('Enter');
    await stats('held=1');
    await fetch(`${api}/switches`, { method: 'PUT', body: '{}' });
    await type('sk');
    const loaded = oneEvent(results, 'page-load');
    await press('Enter');
    await loaded;
    const { log } = await stats('aborted=1&completed=2');
    expect(log.slice(1).map(({ url, state }) => `${url} ${state}`)).to.eql([
      '/products?q=de aborted',
      '/products?q=desk completed',
    ]);
    const expected = await (await fetch(`${api}/products?q=${field.value}`)).json();
    expect(results.items).to.eql(expected.items);
  });

  it('does not send what is still pending when the list starts again', async () => {
    const { page } = await mount(input() + list());
    await queries(1);
    await type('half');
    page.querySelector('#list').params = { sort: 'rating' };
    expect(await queries(2)).to.eql([{}, { sort: 'rating' }]);
  });

  it('keeps its filter through a move, and takes it away when removed', async () => {
    const { page, host } = await mount(input('name="q" value="lamp"') + list());
    await queries(1);
    page.append(host);
    await host.updateComplete;
    host.remove();
    expect(await queries(2)).to.eql([{ q: 'lamp' }, {}]);
  });

  it('says once that the list or the name is missing', async () => {
    for (const markup of [input(), input('') + '<p id="list"></p>']) {
      const { page } = await mount(markup);
      await press('a', 'Enter', 'b', 'Enter');
      page.remove();
    }
    expect(warnings).to.eql([
      '<debounced-input>: for must be the id of a list; nothing has the id "list"',
      '<debounced-input>: name is needed, as the parameter to send to "list"',
    ]);
  });
});
