import { readFile } from 'node:fs/promises';
import { generateProduct } from './data/products.js';
import { readSearch } from './data/search.js';
import { CATEGORIES } from './data/vocabulary.js';
import { fillTemplate } from './fill-template.js';
import { readParameters, wholeNumber } from './parameters.js';
import { HttpError } from './reply.js';

/** Fills whole rows of two, three or four columns. */
const PAGE_SIZE = 24;

/** Few enough that a reader can get to the end. */
const PRODUCTS = Array.from({ length: 20 * PAGE_SIZE }, (_, index) => generateProduct(index + 1));

/** @typedef {{ nameKey: 'name' | 'nameZh', formatPrice: (dollars: number) => string }} Language */

/** @type {Language} */
const ENGLISH = { nameKey: 'name', formatPrice: (dollars) => `$${dollars.toFixed(2)}` };
/** @type {Language} */
const CHINESE = { nameKey: 'nameZh', formatPrice: (dollars) => `¥${Math.round(dollars * 7)}` };

/** Each path is also the file of its template. */
const PAGES = new Map([
  ['/stories/pages-shop.html', (query) => listing(query, ENGLISH)],
  ['/stories/pages-shop-zh.html', (query) => listing(query, CHINESE)],
  ['/stories/shop/product.html', (query) => productPage(query, ENGLISH)],
  ['/stories/shop/product-zh.html', (query) => productPage(query, CHINESE)],
]);

/** Renders the shop's pages on the server, as Rails, Django or WordPress would. */
export async function renderedShop(context, next) {
  const valuesFor = PAGES.get(context.path);
  if (!valuesFor) return next();
  const template = await readFile(new URL(`../..${context.path}`, import.meta.url), 'utf8');
  try {
    context.body = fillTemplate(template, valuesFor(new URLSearchParams(context.querystring)));
    context.type = 'html';
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    context.status = error.status;
    context.body = error.message;
  }
}

/**
 * @param {URLSearchParams} query
 * @param {Language} language
 */
function listing(query, language) {
  const { page = 1 } = readParameters(query, { page: wholeNumber(1) });
  const found = PRODUCTS.filter(readSearch(query).acceptsName);
  const pageCount = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  if (page > pageCount) throw new HttpError(404, `There is no page ${page}`);
  const linkTo = (number) =>
    `?${new URLSearchParams({ ...Object.fromEntries(query), page: number })}`;
  return {
    q: query.get('q'),
    categories: CATEGORIES.map((category) => ({
      id: category.id,
      name: category[language.nameKey],
      selected: category.id === query.get('category') ? 'selected' : '',
    })),
    total: found.length,
    products: found
      .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
      .map((product) => describe(product, language)),
    previous: page > 1 && linkTo(page - 1),
    next: page < pageCount && linkTo(page + 1),
  };
}

/**
 * @param {URLSearchParams} query
 * @param {Language} language
 */
function productPage(query, language) {
  const { id = 1 } = readParameters(query, { id: wholeNumber(1, PRODUCTS.length) });
  return describe(PRODUCTS[id - 1], language);
}

/**
 * @param {import('./data/products.js').Product} product
 * @param {Language} language
 */
function describe(product, { nameKey, formatPrice }) {
  return { ...product, name: product[nameKey], price: formatPrice(product.price) };
}
