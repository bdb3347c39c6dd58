import { times } from '../../harness/in-page.js';

const nextLink = (next) => (next ? `<a rel="next" href="${next}">Next</a>` : '');

/** What each contender puts in the `<head>`, and around a page's items. Options are at their defaults. */
const SETUPS = {
  Sluice: {
    head: '<link rel="stylesheet" href="/sluice/sluice.css"><script type="module" src="/sluice/auto.js"></script>',
    list: (items, next) =>
      `<infinite-pages item-selector=".product"><main>${items}</main>${nextLink(next)}</infinite-pages>`,
  },
  htmx: {
    head: '<script defer src="/htmx.js"></script>',
    list(items, next) {
      const loads = `hx-get="${next}" hx-trigger="revealed" hx-select="main > *" hx-swap="outerHTML"`;
      return `<main>${items}${next ? `<div ${loads}>${nextLink(next)}</div>` : ''}</main>`;
    },
  },
  'Infinite Scroll': {
    head: '<script defer src="/infinite-scroll.js"></script>',
    list(items, next) {
      // It writes to the history by default, which the others do only when asked to.
      const options = JSON.stringify({ path: 'a[rel=next]', append: '.product', history: false });
      return `<main data-infinite-scroll='${options}'>${items}</main>${nextLink(next)}`;
    },
  },
};

const product = (id) => `<article class="product" id="product-${id}">
  <h2><a href="/products/${id}">Product ${id}</a></h2>
  <p>One of <b>${id % 17}</b> in stock, at <data value="${id}">$${id}.00</data>.</p>
  <form action="/cart" method="post"><button name="add" value="${id}">Add</button></form>
</article>`;

/** Every page of a shop, by path. Each is a whole document, with a menu of `menuLinks` links. */
export function renderShop(name, { pages, perPage, menuLinks }) {
  const { head, list } = SETUPS[name];
  const menu = times(menuLinks, (at) => `<li><a href="/categories/${at}">Category ${at}</a></li>`);
  const render = (page) => {
    const items = times(perPage, (at) => product((page - 1) * perPage + at)).join('');
    return `<!doctype html><meta charset="utf-8"><title>Shop</title>
      <style>
        main { display: grid; grid-template-columns: repeat(3, 1fr) }
        .product { height: 300px }
      </style>
      ${head}<nav hidden><ul>${menu.join('')}</ul></nav>
      ${list(items, page < pages && `/page-${page + 1}.html`)}`;
  };
  return Object.fromEntries(times(pages, (at) => [`/page-${at + 1}.html`, render(at + 1)]));
}
