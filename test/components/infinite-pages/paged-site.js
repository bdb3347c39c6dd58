import { fixture, oneEvent } from '@open-wc/testing';
import '../../../components/debounced-input/index.ts';
import '../../../components/infinite-pages/index.ts';
import { abortable } from '../../../core/async/abortable.ts';
import { traffic } from '../../../core/index.ts';
import { until } from '../contract/tags.js';

export { until };

export const item = (name) => `<li style="height: 100px"><a href="/items/${name}">${name}</a></li>`;
export const nextLink = (href) => (href ? `<a rel="next" href="${href}">Next</a>` : '');

/** A list of items with these names, and a link to the next page if there is one. */
export const listOf = (names, next) => `<ul>${names.map(item).join('')}</ul>${nextLink(next)}`;

/** Page `number` of a site with `count` pages of `size` items, named like `2-0`. */
export function numberedPage(number, { count = 3, size = 2 } = {}) {
  const names = Array.from({ length: size }, (_, index) => `${number}-${index}`);
  return listOf(names, number < count && `/shop/?page=${number + 1}`);
}

export const namesIn = (host) => host.items.map(({ textContent }) => textContent);
export const linkIn = (host) => host.querySelector('[rel=next]');
export const statusOf = (host) => [...host.shadowRoot.querySelectorAll('[part~=status]')].at(-1);

/** Loads the next page, and resolves to the `detail` of the event that is expected. */
export async function loadMore(host, outcome = 'page-load') {
  const event = oneEvent(host, outcome);
  host.loadMore();
  return (await event).detail;
}

/**
 * Stands in for the server of the paths under `/shop/`, and puts the test's page at that address.
 * Set `answer` to a function from a URL and its request to a page's body, or to a `Response`.
 */
export function usePagedSite() {
  const { href } = location;
  const realFetch = fetch;
  const site = {
    async mount(
      content,
      attributes = 'item-selector="li" manual',
      { before = '', after = '' } = {},
    ) {
      const page = await fixture(
        `<div>${before}<infinite-pages id="shop" ${attributes}>${content}</infinite-pages>${after}</div>`,
      );
      const host = page.querySelector('#shop');
      await until(() => host.state !== 'idle');
      await host.updateComplete;
      return host;
    },
    visit: (address) => history.replaceState(null, '', address),
  };

  beforeEach(() => {
    site.requests = [];
    site.signals = [];
    site.answer = (url) => numberedPage(Number(url.searchParams.get('page') ?? 1));
    site.visit('/shop/');
    globalThis.fetch = async (request, init) => {
      const url = new URL(request.url ?? request, location.href);
      if (!url.pathname.startsWith('/shop/')) return realFetch(request, init);
      site.requests.push(url.pathname + url.search);
      site.signals.push(init.signal);
      const answer = await abortable(site.answer(url, request), init.signal);
      const headers = { 'content-type': 'text/html; charset=utf-8' };
      return answer instanceof Response ? answer : new Response(answer, { headers });
    };
  });
  afterEach(() => {
    globalThis.fetch = realFetch;
    traffic.reset();
    site.visit(href);
    scrollTo(0, 0);
  });
  return site;
}

/** Clicks a link, and says whether the browser would have followed it. It never does. */
export function isLeftToBrowser(link, init) {
  let isLeft;
  const stop = (event) => {
    isLeft = !event.defaultPrevented;
    event.preventDefault();
  };
  addEventListener('click', stop, { once: true });
  link.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, ...init }));
  return isLeft;
}
