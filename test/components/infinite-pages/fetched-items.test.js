import { expect, nextFrame } from '@open-wc/testing';
import '../../../components/lazy-img/index.ts';
import { linkIn, listOf, loadMore, until, usePagedSite } from './paged-site.js';

describe('what <infinite-pages> takes from a page', () => {
  const site = usePagedSite();

  /** Loads `/shop/old/2.html`, and returns its first item. */
  async function fetchItem(answer) {
    site.answer = () => answer;
    const host = await site.mount(listOf(['a'], 'old/2.html'));
    return (await loadMore(host)).items[0];
  }

  describe('URLs', () => {
    const at = (path) => location.origin + path;

    for (const [markup, attribute, expected] of [
      ['<a href="../p/1#top">x</a>', 'href', at('/shop/p/1#top')],
      ['<a href="?sort=price">x</a>', 'href', at('/shop/old/2.html?sort=price')],
      ['<a href="/p/1">x</a>', 'href', '/p/1'],
      ['<a href="#details">x</a>', 'href', '#details'],
      ['<a href="mailto:a@example.com">x</a>', 'href', 'mailto:a@example.com'],
      ['<img hidden loading="lazy" src="1.png">', 'src', at('/shop/old/1.png')],
      [
        '<source srcset="w_1,h_2/a.png 1x,b.png, /c.png 3x">',
        'srcset',
        `${at('/shop/old/w_1,h_2/a.png')} 1x,${at('/shop/old/b.png')}, /c.png 3x`,
      ],
      [
        '<form action="add"><input name="action"><input name="children"></form>',
        'action',
        at('/shop/old/add'),
      ],
      ['<x-video poster="1.png"></x-video>', 'poster', at('/shop/old/1.png')],
      [
        '<p hidden style="background: url(\'1.png\')"></p>',
        'style',
        `background: url("${at('/shop/old/1.png')}")`,
      ],
    ]) {
      it(`keeps ${markup} right`, async () => {
        const item = await fetchItem(`<li>${markup}</li>`);
        expect(item.firstElementChild.getAttribute(attribute)).to.equal(expected);
      });
    }

    it('obeys the page’s <base>, for its items and its next link', async () => {
      const item = await fetchItem(
        '<base href="../new/"><li><a href="1">x</a></li><a rel="next" href="3.html">On</a>',
      );
      expect(item.firstElementChild.pathname).to.equal('/shop/new/1');
      expect(linkIn(item.closest('infinite-pages')).pathname).to.equal('/shop/new/3.html');
    });
  });

  describe('charsets', () => {
    const ascii = (text) => [...new TextEncoder().encode(text)];
    const GBK = [0xcc, 0xa8, 0xb5, 0xc6];
    const UTF8 = ascii('台灯');

    for (const [title, type, head, text] of [
      ['the header', 'text/html; charset=GBK', '', GBK],
      ['<meta charset>', 'text/html', '<META CHARSET = gb2312>', GBK],
      [
        '<meta http-equiv>',
        'text/html',
        '<meta content="text/html;charset=gbk" http-equiv="Content-Type">',
        GBK,
      ],
      [
        'a late <meta>, past a comment',
        'text/html',
        `<!-- <meta charset="big5"> ${' '.repeat(2000)}--><meta charset="gbk">`,
        GBK,
      ],
      ['the header over <meta>', 'text/html; charset=utf-8', '<meta charset="gbk">', UTF8],
      ['<meta> over a made-up header', 'text/html; charset=utf8mb4', '<meta charset="gbk">', GBK],
      ['a byte order mark over the header', 'text/html; charset=gbk', '\ufeff', UTF8],
    ]) {
      it(`obeys ${title}`, async () => {
        const body = new Uint8Array([...ascii(`${head}<li>`), ...text]);
        const item = await fetchItem(new Response(body, { headers: { 'content-type': type } }));
        expect(item.textContent).to.equal('台灯');
      });
    }
  });

  describe('scripts', () => {
    const RUN = 'top.hasRun = true';

    it('leaves nothing that could run, in templates too', async () => {
      const hostile = `
        <script>${RUN}</script><script type="module">${RUN}</script>
        <svg onload="${RUN}"><script>${RUN}</script>
          <a xlink:href="javascript:${RUN}"><set attributeName="href" to="javascript:${RUN}"/></a></svg>
        <img src="data:," ONERROR="${RUN}"><a href=" Java&#9;Script:${RUN}">x</a>
        <form action="javascript:${RUN}" onclick="${RUN}"><input name="attributes"><input name="children">
          <input name="localName"><button formaction="javascript:${RUN}" onfocus="${RUN}"></button></form>
        <iframe srcdoc="<script>${RUN}</script>"></iframe><iframe src="javascript:${RUN}"></iframe>
        <iframe src="data:text/html,<script>${RUN}</script>"></iframe>
        <object data="javascript:${RUN}"></object><embed src="javascript:${RUN}">
        <meta http-equiv="refresh" content="0;javascript:${RUN}">`;
      const item = await fetchItem(
        `<li onclick="${RUN}">${hostile}<template>${hostile}</template></li>`,
      );
      await nextFrame();
      expect(item.outerHTML).not.to.contain('hasRun');
      expect(window.hasRun).to.equal(undefined);
    });

    it('cleans the box and the link that it copies into a page without items', async () => {
      site.answer = () =>
        `<ul onclick="${RUN}"><li>a</li></ul><a rel="next" href="?page=2" onclick="${RUN}">On</a>`;
      const host = await site.mount('');
      host.reload();
      await until(() => linkIn(host));
      expect(host.innerHTML).to.equal('<ul><li>a</li></ul><a rel="next" href="?page=2">On</a>');
    });

    it('keeps data and the rest of the markup', async () => {
      const kept =
        '<script type="application/ld+json">{}</script><meta itemprop="price" content="1"><b on-sale="" data-id="1">x</b>';
      expect((await fetchItem(`<li>${kept}</li>`)).innerHTML).to.equal(kept);
    });
  });

  it('loads no image but those of the items, and no lazy one until it is near', async () => {
    const api = `/api/@${crypto.randomUUID()}`;
    const image = (name, attributes = '') =>
      `<img src="${api}/images/${name}" width="40" height="30" ${attributes}>`;
    const item =
      await fetchItem(`${image('banner')}<li>${image('eager')}<noscript>${image('fallback')}</noscript>
      <p style="height: 20000px"></p>${image('plain', 'loading="lazy"')}<lazy-img>${image('wrapped', 'loading="lazy"')}</lazy-img></li>`);
    const [eager, ...lazy] = item.querySelectorAll('img');
    await until(() => eager.naturalWidth);
    const { log } = await (await fetch(`${api}/stats`)).json();
    expect(log.map(({ url }) => url)).to.eql(['/images/eager']);
    lazy[0].scrollIntoView();
    await until(() => lazy.every((one) => one.naturalWidth));
  });
});
