import { expect, nextFrame, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { record } from '../interaction.js';
import {
  isLeftToBrowser,
  item,
  linkIn,
  listOf,
  loadMore,
  namesIn,
  nextLink,
  numberedPage,
  statusOf,
  until,
  usePagedSite,
} from './paged-site.js';

const AUTOMATIC = 'item-selector="li"';
const long = (number) => numberedPage(number, { count: 9, size: 40 });
const topOf = (element) => element.getBoundingClientRect().top;

async function frames() {
  for (let frame = 0; frame < 5; frame++) await nextFrame();
}

describe('<infinite-pages> paging', () => {
  const site = usePagedSite();
  const serveLongPages = () => (site.answer = (url) => long(Number(url.searchParams.get('page'))));

  it('fills the screen page by page, and ends with the events of a list', async () => {
    const loads = record(document, 'page-load', ({ detail }) => [detail.page, detail.items.length]);
    const ended = oneEvent(document, 'list-end');
    const host = await site.mount(numberedPage(1), AUTOMATIC);
    expect((await ended).detail).to.eql({ total: 6 });
    expect(namesIn(host)).to.eql(['1-0', '1-1', '2-0', '2-1', '3-0', '3-1']);
    expect(loads).to.eql([
      [2, 2],
      [3, 2],
    ]);
    expect(host.matches(':state(end)')).to.equal(true);
    expect(statusOf(host).textContent).to.contain('No more items.');
    expect(linkIn(host).getClientRects()).to.have.length(0);
  });

  for (const [where, style] of [
    ['the window', ''],
    ['its own scroller', 'style="height: 300px; overflow: auto"'],
  ]) {
    it(`loads one page each time that the reader nears the end of ${where}`, async () => {
      serveLongPages();
      const host = await site.mount(long(1), `${AUTOMATIC} ${style}`, {
        after: '<p style="height: 2000px"></p>',
      });
      await frames();
      expect(site.requests).to.eql([]);
      for (const count of [80, 120]) {
        // Only the link and the footer are in view, and a browser would hold on to them.
        linkIn(host).scrollIntoView();
        await until(() => host.items.length === count);
        await frames();
        expect(site.requests).to.have.length(count / 40 - 1);
      }
    });
  }

  it('leaves a reader in the footer alone, until they come back up', async () => {
    serveLongPages();
    const host = await site.mount(long(1), AUTOMATIC, { after: '<p style="height: 2000px"></p>' });
    scrollBy(0, host.getBoundingClientRect().bottom + 50);
    await frames();
    expect(site.requests).to.eql([]);
    scrollBy(0, -300);
    await until(() => host.items.length === 80);
  });

  it('goes on after a script has removed the last item', async () => {
    serveLongPages();
    const host = await site.mount(long(1), AUTOMATIC);
    await frames();
    host.items.at(-1).remove();
    linkIn(host).scrollIntoView();
    await until(() => host.items.length === 79);
  });

  it('takes no room of its own while it has nothing to say', async () => {
    const plain = `<div>${numberedPage(1)}</div>`;
    const host = await site.mount(numberedPage(1), undefined, { after: plain });
    expect(host.offsetHeight).to.equal(host.nextElementSibling.offsetHeight);
  });

  it('adds rows to a <tbody>, before the row that holds the link', async () => {
    const table = (name, next) =>
      `<table><thead><tr><th>Name</th></tr></thead><tbody><tr><td>${name}</td></tr><tr><td>${nextLink(next)}</td></tr></tbody></table>`;
    site.answer = () => table('b', '?page=3');
    const host = await site.mount(table('a', '?page=2'), 'item-selector="tbody tr" manual');
    await loadMore(host);
    expect([...host.querySelector('tbody').rows].map((row) => row.textContent)).to.eql([
      'a',
      'b',
      'Next',
    ]);
  });

  it('takes only the outermost items, and only from its own twin', async () => {
    const nested = '<ul><li>b<ul><li>c</li></ul></li></ul>';
    site.answer = () => `${listOf(['menu'])}<infinite-pages id="shop">${nested}</infinite-pages>`;
    const host = await site.mount(listOf(['a'], '?page=2'));
    await loadMore(host);
    expect(namesIn(host)).to.eql(['a', 'bc']);
  });

  it('drops an item that has moved on to the next page, but not an equal row of text', async () => {
    site.answer = () => `<ul>${item('b')}<li>OK</li>${item('c')}</ul>`;
    const host = await site.mount(`<ul><li>OK</li>${item('b')}</ul>${nextLink('?page=2')}`);
    await loadMore(host);
    expect(namesIn(host)).to.eql(['OK', 'b', 'OK', 'c']);
  });

  for (const [where, link, attributes = ''] of [
    ['outside the tag', (href) => nextLink(href)],
    ['in a <link>', (href) => `<link rel="next" href="${href}">`],
    [
      'with rel in another case, among others',
      (href) => `<a rel="nofollow Next" href=" ${href} ">Next</a>`,
    ],
    [
      'inside what next-selector matches',
      (href) => `<p class="on"><a href="${href}">On</a></p>`,
      'next-selector=".on"',
    ],
  ]) {
    it(`follows a link ${where}, and keeps it pointing onward`, async () => {
      site.answer = () => listOf(['b']) + link('?page=3');
      const host = await site.mount(listOf(['a']), `item-selector="li" manual ${attributes}`, {
        after: link('?page=2'),
      });
      await loadMore(host);
      expect(namesIn(host)).to.eql(['a', 'b']);
      expect(host.parentNode.querySelector('[href*=page]').href).to.match(/page=3$/);
    });
  }

  it('leaves a numbered link as it is, although Rails gives it rel="next"', async () => {
    const host = await site.mount(`<a rel="next" href="/shop/?page=2">2</a>${numberedPage(1)}`);
    await loadMore(host);
    const links = [...host.querySelectorAll('[rel=next]')];
    expect(links.map(({ search }) => search)).to.eql(['?page=2', '?page=3']);
  });

  it('measures nothing once it has added items below one that is in view', async () => {
    const host = await site.mount(numberedPage(1));
    const list = host.querySelector('ul');
    const measured = [];
    for (const name of ['getClientRects', 'getBoundingClientRect']) {
      const real = Element.prototype[name];
      for (const element of [host, ...host.querySelectorAll('*')])
        element[name] = () => {
          if (list.children.length > 2) measured.push(name);
          return real.call(element);
        };
    }
    await loadMore(host);
    expect(measured).to.eql([]);
  });

  it('dims the items until the page that replaces them has come', async () => {
    const host = await site.mount(numberedPage(1));
    const opacity = () => getComputedStyle(host.querySelector('ul')).opacity;
    let release;
    site.answer = () => new Promise((resolve) => (release = resolve));
    host.reload();
    await until(() => release && opacity() === '0.6');
    release(numberedPage(1));
    await oneEvent(host, 'page-load');
    expect(opacity()).to.equal('1');
  });

  describe('beside another tag', () => {
    const other = (content) =>
      `<infinite-pages item-selector="li" manual>${content}</infinite-pages>`;

    it('follows the link outside that is nearest to it', async () => {
      const before = `<section>${other(listOf(['x']))}${nextLink('?news=2')}</section>`;
      const host = await site.mount(listOf(['a']), undefined, {
        before,
        after: nextLink('?page=2'),
      });
      await loadMore(host);
      expect(site.requests).to.eql(['/shop/?page=2']);
      expect(document.querySelector('section > a').search).to.equal('?news=2');
    });

    it('does not take the <link> that belongs to the other', async () => {
      const before = `<link rel="next" href="/shop/?page=2">${other(listOf(['x']))}`;
      const host = await site.mount(numberedPage(1), undefined, { before });
      expect([host.previousElementSibling.state, host.state]).to.eql(['end', 'more']);
    });
  });

  it('takes a disabled link for the end', async () => {
    site.answer = () => listOf(['b'], '#');
    const host = await site.mount(listOf(['a'], '?page=2'));
    await loadMore(host, 'list-end');
    expect(host.state).to.equal('end');
  });

  it('announces new items in the language of the page', async () => {
    const host = await site.mount(numberedPage(1), 'item-selector="li" manual lang="zh-CN"');
    await loadMore(host);
    expect(host.shadowRoot.querySelector('[aria-live]').textContent).to.equal('已加载 2 项');
  });

  it('shows the slot of each state, and no other', async () => {
    const slots = ['loading', 'end', 'error'].map((name) => `<p slot="${name}">${name}</p>`);
    const host = await site.mount(numberedPage(2) + slots.join(''));
    const shown = () =>
      [...host.querySelectorAll('p')].filter((p) => p.offsetHeight).map((p) => p.slot);
    expect(shown()).to.eql([]);
    let release;
    site.answer = () => new Promise((resolve) => (release = resolve));
    const loading = loadMore(host);
    await until(() => release);
    expect(shown()).to.eql(['loading']);
    release(numberedPage(3));
    await loading;
    expect(shown()).to.eql(['end']);
  });

  it('gives up its request when it is removed', async () => {
    site.answer = () => new Promise(() => {});
    const host = await site.mount(numberedPage(1), AUTOMATIC);
    await until(() => site.signals.length);
    host.remove();
    await until(() => site.signals[0].aborted);
  });

  describe('with manual', () => {
    it('loads in place when the link is pressed, and focuses the first new item', async () => {
      const host = await site.mount(numberedPage(1));
      await frames();
      expect(site.requests).to.eql([]);
      linkIn(host).focus();
      await Promise.all([oneEvent(host, 'page-load'), sendKeys({ press: 'Enter' })]);
      expect(document.activeElement.textContent).to.equal('2-0');
    });

    it('scrolls to the new focus if the keyboard has put it out of view', async () => {
      site.answer = () => '<ul><li style="padding-top: 200vh"><a href="/b">b</a></li></ul>';
      const host = await site.mount(numberedPage(1));
      linkIn(host).focus();
      await Promise.all([oneEvent(host, 'page-load'), sendKeys({ press: 'Enter' })]);
      expect(topOf(document.activeElement)).to.be.within(0, innerHeight);
    });

    it('has a button where the page has no link to press', async () => {
      site.answer = () => '<ul><li>plain</li></ul>';
      const host = await site.mount(`${listOf(['a'])}<link rel="next" href="?page=2">`);
      const button = statusOf(host).querySelector('button');
      expect([button.hidden, button.textContent]).to.eql([false, 'Load more']);
      button.click();
      await oneEvent(host, 'page-load');
      expect(document.activeElement).to.equal(host.items[1]);
    });

    it('leaves the focus with a reader who has moved on', async () => {
      const host = await site.mount(numberedPage(1), undefined, { after: '<input>' });
      linkIn(host).click();
      host.nextElementSibling.focus();
      await oneEvent(host, 'page-load');
      expect(document.activeElement.localName).to.equal('input');
    });

    it('leaves a modified click to the browser', async () => {
      const host = await site.mount(numberedPage(1));
      for (const init of [
        { ctrlKey: true },
        { metaKey: true },
        { shiftKey: true },
        { altKey: true },
        { button: 1 },
      ])
        expect(isLeftToBrowser(linkIn(host), init), JSON.stringify(init)).to.equal(true);
      expect(host.state).to.equal('more');
      expect(isLeftToBrowser(linkIn(host))).to.equal(false);
    });
  });

  describe('for a reader who lands on a later page', () => {
    const earlierButton = (host) => host.shadowRoot.querySelector('button');

    it('offers the earlier pages, and adds them without moving the items', async () => {
      serveLongPages();
      site.visit('/shop/?page=3');
      const host = await site.mount(long(3));
      const [first] = host.items;
      const top = topOf(first);
      for (const page of [2, 1]) {
        expect(earlierButton(host).textContent).to.equal('Load earlier items');
        earlierButton(host).click();
        await oneEvent(host, 'page-load');
        expect(namesIn(host)[0]).to.equal(`${page}-0`);
        expect(topOf(first)).to.be.closeTo(top, 1);
      }
      expect(earlierButton(host).offsetHeight).to.equal(0);
    });

    it('uses the page’s own link if that is above the items', async () => {
      site.visit('/shop/?after=k');
      const host = await site.mount(`<a rel="prev" href="?page=1">Back</a>${numberedPage(2)}`);
      expect(earlierButton(host).offsetHeight).to.equal(0);
      host.querySelector('[rel=prev]').click();
      await oneEvent(host, 'page-load');
      expect(namesIn(host)).to.eql(['1-0', '1-1', '2-0', '2-1']);
    });
  });
});
