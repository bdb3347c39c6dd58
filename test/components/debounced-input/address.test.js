import { expect, oneEvent } from '@open-wc/testing';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { record, submissions } from '../interaction.js';
import { FILTER_FORM, mount, press, SHAPES, type } from './mount.js';

const START = location.href;
const RUNNER_QUERY = location.search;

/** The query, apart from the test runner's own part. */
const query = () => decodeURIComponent(location.search.replace(RUNNER_QUERY, ''));

async function go(steps) {
  history.go(steps);
  await oneEvent(window, 'popstate');
}

describe('<debounced-input sync-url>', () => {
  const clock = useVirtualClock();
  afterEach(() => history.replaceState(null, '', START));

  function open(address = '', children = FILTER_FORM) {
    history.replaceState({ router: 1 }, '', START + address);
    return mount(`<debounced-input sync-url>${children}</debounced-input>`);
  }

  it('writes the values, and keeps other parameters, the hash and the router’s state', async () => {
    const { form } = await open('&theme=dark#top');
    await type('a&b');
    form.elements.category[0].click();
    expect(location.search).to.contain('q=a%26b');
    expect([query(), location.hash, history.state]).to.eql([
      '&theme=dark&q=a&b&category=audio&inStock=on',
      '#top',
      { router: 1 },
    ]);
  });

  it('fills the controls from a link, and leaves the link as it is', async () => {
    const address = '&q=台灯&category=kitchen&category=unknown&sort=rating';
    const { host } = await open(address);
    expect(host.values).to.eql({ q: '台灯', category: 'kitchen', inStock: 'on', sort: 'rating' });
    expect([query(), host.pending]).to.eql([address, false]);
  });

  it('keeps an emptied default empty in the link', async () => {
    const { page, form } = await open();
    form.elements.inStock.click();
    page.remove();
    expect(query()).to.equal('&inStock=');
    expect((await open(query())).host.values).to.eql({});
  });

  it('restores the first values at Back, after a reload in which the server filled the form', async () => {
    const served = (
      q,
      sort,
    ) => `<form><input name="q" value="${q}"><input type="checkbox" name="new" checked>
      <select name="sort"><option>name<option ${sort === 'price' ? 'selected' : ''}>price</select></form>`;
    const { page, form } = await open('', served('', 'name'));
    form.elements.sort.value = 'price';
    await type('cat');
    await clock.drain();
    expect(query()).to.equal('&q=cat&new=on&sort=price');
    page.remove();
    const { host } = await mount(
      `<debounced-input sync-url>${served('cat', 'price')}</debounced-input>`,
    );
    await go(-1);
    expect([query(), host.values, history.state.router]).to.eql([
      '',
      { new: 'on', sort: 'name' },
      1,
    ]);
  });

  it('makes one history entry of a run of typing and one of each choice', async () => {
    const { host, form, details, reasons } = await open();
    for (const letter of 'abc') {
      await type(letter);
      await clock.drain();
    }
    await press('Enter');
    form.elements.category[0].click();
    expect(reasons.splice(0)).to.eql(['input', 'input', 'input', 'change']);
    details.length = 0;
    await go(-1);
    await go(-1);
    expect([query(), host.value]).to.eql(['', '']);
    await go(2);
    await clock.drain();
    expect(details.map(({ values }) => values)).to.eql([
      { q: 'abc', inStock: 'on' },
      { inStock: 'on' },
      { q: 'abc', category: 'audio', inStock: 'on' },
    ]);
    expect(reasons).to.eql(['restore', 'restore', 'restore']);
  });

  it('tells the page’s bindings of what Back restores', async () => {
    const { page, form } = await open();
    await type('a');
    form.elements.category[0].click();
    const changed = record(page, 'change', ({ target }) => target.name);
    await go(-1);
    expect(changed).to.eql(['q', 'category']);
  });

  it('fills options and controls that arrive late', async () => {
    const { host, form, details } = await open(
      '&brand=b&size=2',
      '<form><select name="brand"></select></form>',
    );
    form.elements.brand.append(new Option('a'), new Option('b'));
    form.insertAdjacentHTML('beforeend', '<input type="checkbox" name="size" value="2">');
    await clock.drain();
    expect([host.values, details.length]).to.eql([{ brand: 'b', size: '2' }, 1]);
  });

  it('shows a select’s default for a value that it does not offer', async () => {
    const select = '<select name="sort"><option>a</option><option selected>b</option></select>';
    expect((await open('&sort=gone', select)).host.values).to.eql({ sort: 'b' });
  });

  it('keeps a shown password, a card number and a CSRF token out of the address', async () => {
    const { field } = await open(
      '',
      `<input type="password" name="secret"><input name="card" autocomplete="cc-number" value="4242">
      <input type="hidden" name="csrfmiddlewaretoken" value="x"><input type="hidden" name="shop" value="1">`,
    );
    field.type = 'text';
    await type('hunter');
    await clock.drain();
    expect(query()).to.equal('&shop=1');
  });

  it('does not reload the page on Enter in a form around it, unless that has other fields', async () => {
    for (const [others, reloads] of [
      ['', false],
      ['<input type="hidden" name="a">', true],
    ]) {
      const { page, form } = await mount(`<form>${SHAPES.wrapping('sync-url')}${others}</form>`);
      const allowed = record(form, 'submit', (event) => !event.defaultPrevented);
      submissions(form);
      await press('a', 'Enter');
      expect(allowed).to.eql([reloads]);
      page.remove();
    }
  });

  it('keeps a password out of the address, and a link out of a password', async () => {
    const { field } = await open('&secret=x', '<input type="password" name="secret">');
    await type('hunter');
    await clock.drain();
    expect([field.value, query()]).to.eql(['hunter', '&secret=x']);
  });
});
