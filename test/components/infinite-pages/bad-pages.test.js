import { expect, oneEvent } from '@open-wc/testing';
import {
  isLeftToBrowser,
  linkIn,
  listOf,
  loadMore,
  namesIn,
  nextLink,
  numberedPage,
  statusOf,
  usePagedSite,
} from './paged-site.js';

const fixturePath = (name) => new URL(`fixtures/${name}`, import.meta.url).pathname;
/** The same server, under another origin. */
const elsewhere = `http://localhost:${location.port}${fixturePath('moved/page.html')}`;
const redirectTo = (url) => `/redirect?to=${encodeURIComponent(url)}`;
const OPAQUE_REDIRECT = {
  type: { value: 'opaqueredirect' },
  status: { value: 0 },
  ok: { value: false },
};

describe('<infinite-pages> with a bad next page', () => {
  const site = usePagedSite();

  for (const [title, { link = '/shop/?page=2', answer }, cause] of [
    ['a sign-in page', { answer: () => '<form><input type="password"></form>' }, /sign-in page/],
    [
      'a redirect to a sign-in page that has a list',
      { link: redirectTo(fixturePath('sign-in.html')) },
      /sign-in page, at .*sign-in\.html/,
    ],
    ['an error', { answer: () => new Response(listOf(['x']), { status: 403 }) }, /HTTP 403/],
    ['a page without items', { answer: () => '<p>Oops</p>' }, /no items matching li/],
    [
      'not HTML',
      { answer: () => Response.json([listOf(['x'])]) },
      /application\/json, which is not HTML/,
    ],
    [
      'the same items again',
      { answer: () => listOf(['a', 'b'], '?page=3') },
      /repeats an earlier page/,
    ],
    ['the address of the first', { link: '/shop/#top' }, /repeats an earlier page/],
    ['on another origin', { link: elsewhere }, /is on another origin/],
    [
      'a redirect to another origin',
      { link: redirectTo(elsewhere) },
      /redirects to another origin/,
    ],
  ]) {
    it(`names the cause and leaves the link usable: ${title}`, async () => {
      site.answer = answer;
      const host = await site.mount(listOf(['a', 'b'], link));
      const { error } = await loadMore(host, 'page-error');
      expect(error.message).to.match(cause);
      expect(statusOf(host).textContent).to.match(cause);
      expect(host.matches(':state(error)')).to.equal(true);
      expect(namesIn(host)).to.eql(['a', 'b']);
      expect(linkIn(host).getAttribute('href')).to.equal(link);
      expect(linkIn(host).offsetHeight).to.be.above(0);
      expect(isLeftToBrowser(linkIn(host))).to.equal(true);
    });
  }

  it('knows a repeat of the first page although the fetched copy loses its scripts', async () => {
    const page = `<ul><li>a<noscript><img src="a.png"></noscript><script>0</script></li></ul>${nextLink('?page=2')}`;
    site.answer = () => page;
    const { error } = await loadMore(await site.mount(page), 'page-error');
    expect(error.message).to.match(/repeats/);
  });

  it('stops at a circle of links without fetching a page twice', async () => {
    site.answer = (url) => listOf([url.search], url.search === '?page=2' ? '?page=3' : '?page=2');
    const host = await site.mount(listOf(['a'], '?page=2'), 'item-selector="li"');
    if (host.state !== 'error') await oneEvent(host, 'page-error');
    expect(site.requests).to.eql(['/shop/?page=2', '/shop/?page=3']);
  });

  it('goes on after Retry', async () => {
    site.answer = () => new Response('', { status: 404 });
    const host = await site.mount(numberedPage(1));
    await loadMore(host, 'page-error');
    site.answer = () => numberedPage(2);
    statusOf(host).querySelector('button').click();
    await oneEvent(host, 'page-load');
    expect([host.state, document.activeElement.textContent]).to.eql(['more', '2-0']);
  });

  for (const [status, outcome, tries] of [
    [429, 'page-load', 3],
    [503, 'page-load', 3],
    [404, 'page-error', 1],
  ]) {
    it(`ends in ${outcome} when the target of a redirect answers ${status} twice`, async () => {
      let asked = 0;
      site.answer = (url, { redirect }) => {
        if (redirect === 'manual') return Object.defineProperties(new Response(), OPAQUE_REDIRECT);
        return ++asked > 2 ? numberedPage(2) : new Response('', { status });
      };
      await loadMore(await site.mount(numberedPage(1)), outcome);
      expect(asked).to.equal(tries);
    });
  }

  it('follows a redirect within the origin, and reads URLs from where it led', async () => {
    const host = await site.mount(listOf(['a'], redirectTo(fixturePath('moved/page.html'))));
    const { items } = await loadMore(host);
    expect(items[0].querySelector('a').pathname).to.equal(fixturePath('moved/lamp.html'));
  });
});
