import { expect, oneEvent } from '@open-wc/testing';
import {
  linkIn,
  listOf,
  namesIn,
  numberedPage,
  statusOf,
  until,
  usePagedSite,
} from './paged-site.js';

const input = (controls = '<input name="q">') =>
  `<debounced-input for="shop" wait="0">${controls}</debounced-input>`;

function type(text) {
  const field = document.querySelector('[name=q]');
  field.value = text;
  field.dispatchEvent(new InputEvent('input', { bubbles: true }));
}

function search(host, text, outcome = 'page-load') {
  type(text);
  return oneEvent(host, outcome);
}

describe('searching <infinite-pages>', () => {
  const site = usePagedSite();
  const mount = (content, before = input()) => site.mount(content, undefined, { before });
  beforeEach(() => (site.answer = (url) => listOf([url.searchParams.get('q') ?? 'all'], '?more')));

  it('replaces the items and the count, and pages through the results', async () => {
    site.answer = () => `<output for="shop">7</output>${listOf(['lamp'], '?q=lamp&page=2')}`;
    const host = await mount(numberedPage(1), `${input()}<output for="shop">6</output>`);
    await search(host, 'lamp');
    expect(namesIn(host)).to.eql(['lamp']);
    expect(document.querySelector('output').value).to.equal('7');
    expect(linkIn(host).search).to.equal('?q=lamp&page=2');
  });

  for (const [address, next, expected, controls] of [
    ['/shop/?tag=new&page=5', '?tag=new&page=6', '/shop/?tag=new&q=a%26b'],
    ['/shop/?start=40', '?start=60', '/shop/?q=a%26b'],
    ['/shop/?page=9', undefined, '/shop/?q=a%26b'],
    ['/shop/page/5/', '../6/', '/shop/?q=a%26b'],
    [
      '/shop/list_5.html',
      'list_6.html',
      '/shop/find?q=a%26b',
      '<form action="find"><input name="q"></form>',
    ],
  ]) {
    it(`starts from the first page when opened at ${address}`, async () => {
      site.visit(address);
      await search(await mount(listOf(['x'], next), input(controls)), 'a&b');
      expect(site.requests).to.eql([expected]);
    });
  }

  it('takes the served page as the answer to the served values, and drops one that is cleared', async () => {
    site.visit('/shop/?q=lamp');
    const controls =
      '<input name="q" value="lamp"><select name="sort"><option>new</option></select>';
    await search(await mount(listOf(['lamp']), input(controls)), '');
    expect(site.requests).to.eql(['/shop/?sort=new']);
  });

  it('searches for what was typed before it started', async () => {
    const mounting = mount(listOf(['x']));
    document.querySelector('[name=q]').value = 'early';
    const host = await mounting;
    await until(() => namesIn(host)[0] === 'early');
  });

  it('keeps the old items meanwhile, and aborts and drops a search that is superseded', async () => {
    const host = await mount(numberedPage(1));
    let release;
    site.answer = () => new Promise((resolve) => (release = resolve));
    type('slow');
    await until(() => release);
    expect([host.matches(':state(stale)'), namesIn(host)]).to.eql([true, ['1-0', '1-1']]);
    site.answer = () => listOf(['quick']);
    await search(host, 'quick');
    expect(site.signals[0].aborted).to.equal(true);
    release(listOf(['slow']));
    await search(host, 'again');
    expect([host.matches(':state(stale)'), namesIn(host)]).to.eql([false, ['quick']]);
  });

  it('is empty when nothing is found, and fills the same parent afterwards', async () => {
    const host = await mount(numberedPage(1));
    const list = host.querySelector('ul');
    const { answer } = site;
    site.answer = () => '<input type="password"><infinite-pages id="shop"></infinite-pages>';
    await search(host, 'zzz');
    expect([host.state, namesIn(host), linkIn(host).offsetHeight]).to.eql(['empty', [], 0]);
    expect(statusOf(host).textContent).to.contain('Nothing to show.');
    site.answer = answer;
    await search(host, 'lamp');
    expect([...list.children])
      .to.eql(host.items)
      .and.have.length(1);
    expect(linkIn(host).offsetHeight).to.be.above(0);
  });

  for (const served of ['<ul></ul>', '<p slot="empty">None</p>']) {
    it(`finds a parent and a link for the results when it was served ${served}`, async () => {
      const host = await mount(served);
      await search(host, 'lamp');
      expect(host.querySelectorAll('ul')).to.have.length(1);
      expect(host.querySelector('ul > li').textContent).to.equal('lamp');
      expect(linkIn(host).search).to.equal('?more');
    });
  }

  it('does not take a sign-in page for an empty result, and links to the search', async () => {
    const host = await mount(numberedPage(1));
    site.answer = () => '<input type="password">';
    const { detail } = await search(host, 'lamp', 'page-error');
    expect(detail.error.message).to.match(/sign-in/);
    expect([namesIn(host), linkIn(host).search]).to.eql([[], '?q=lamp']);
  });

  it('returns to the start of the results', async () => {
    site.answer = () => numberedPage(2, { size: 40 });
    const host = await mount(numberedPage(1, { size: 40 }));
    host.items[30].scrollIntoView();
    await search(host, 'lamp');
    expect(host.getBoundingClientRect().top).to.be.closeTo(0, 1);
  });
});
