import { BoundedMap } from '../bounded-map.js';
import { flag, keyword, number, readParameters } from '../parameters.js';
import { MODELS, PRODUCT_COUNT, modelIndexOf, priceOf, ratingOf, stockOf } from './products.js';
import { CATEGORIES } from './vocabulary.js';

/** @import { Product } from './products.js' */

/**
 * @typedef {object} Search
 * @property {string} key Equal for searches that have the same result.
 * @property {(product: Pick<Product, 'name' | 'nameZh' | 'category'>) => boolean} acceptsName
 * @property {(price: number, stock: number) => boolean} acceptsOffer
 * @property {Rank} rank
 */

/** @typedef {(id: number, price: number, rating: number) => number} Rank Lower comes first. */

/** @type {Record<string, Rank>} */
const SORTS = {
  featured: (id) => id,
  newest: (id) => -id,
  'price-asc': (id, price) => Math.round(price * 100),
  'price-desc': (id, price) => -Math.round(price * 100),
  rating: (id, price, rating) => -Math.round(rating * 10),
};

/** People can type a negative price into a form, and it is a bound like any other. */
const readPrice = number(Number.MIN_SAFE_INTEGER);
const READERS = { minPrice: readPrice, maxPrice: readPrice, inStock: flag, sort: keyword(SORTS) };
const readCategory = keyword(Object.fromEntries(CATEGORIES.map(({ id }) => [id, id])));

/** A power of two above every generated id, so that a rank and an id fit in one number. */
const ID_SPAN = 2 ** 20;

/** Paging repeats a search. A result is up to 4 MB. */
const results = new BoundedMap(16);
/** @type {BoundedMap<Rank, Uint32Array>} */
const orders = new BoundedMap(Object.keys(SORTS).length);

/**
 * @param {URLSearchParams} query
 * @returns {Search}
 */
export function readSearch(query) {
  const filters = readParameters(query, READERS);
  const { minPrice = 0, maxPrice = Infinity, inStock, sort = SORTS.featured } = filters;
  const categories = query
    .getAll('category')
    .flatMap((list) => list.match(/[^,\s]+/g) ?? [])
    .map((text) => readCategory(text, 'category'));
  const text = query.get('q')?.trim() ?? '';
  // Without its last s, a plural finds the singular too.
  const terms = [...new Set(wordsOf(text))].map((word) => word.replace(/(?<=...)s$/, ''));
  // Text without any word, such as "!!!", is looked for as it is, and so finds nothing.
  if (text && !terms.length) terms.push(text);

  return {
    key: JSON.stringify([terms, categories, minPrice, maxPrice, inStock, sort.name]),
    acceptsName({ name, nameZh, category }) {
      if (categories.length && !categories.includes(category)) return false;
      if (!terms.length) return true;
      const words = wordsOf(`${name} ${nameZh} ${category}`);
      return terms.every((term) => words.some((word) => word.startsWith(term)));
    },
    acceptsOffer: (price, stock) =>
      price >= minPrice && price <= maxPrice && (!inStock || stock > 0),
    rank: sort,
  };
}

/**
 * The ids of the generated products that match, in order.
 *
 * @param {Search} search
 * @returns {Uint32Array}
 */
export function searchGenerated({ key, acceptsName, acceptsOffer, rank }) {
  return results.obtain(key, () => {
    const named = MODELS.map(acceptsName);
    const order = orders.obtain(rank, () => sortGenerated(rank));
    const found = new Uint32Array(PRODUCT_COUNT);
    let count = 0;
    for (let index = 0; index < PRODUCT_COUNT; index++) {
      const id = order[index];
      if (named[modelIndexOf(id)] && acceptsOffer(priceOf(id), stockOf(id))) found[count++] = id;
    }
    return found.slice(0, count);
  });
}

/** @param {Rank} rank */
function sortGenerated(rank) {
  // A typed array sorts many times faster without a comparison function.
  const keys = new Float64Array(PRODUCT_COUNT);
  for (let id = 1; id <= PRODUCT_COUNT; id++) {
    keys[id - 1] = rank(id, priceOf(id), ratingOf(id)) * ID_SPAN + id;
  }
  return new Uint32Array(keys.sort()).map((key) => key % ID_SPAN);
}

/** Chinese is written without spaces, so each of its characters counts as a word. */
function wordsOf(/** @type {string} */ text) {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.match(/\p{sc=Han}|[[\p{L}\p{N}]--\p{sc=Han}]+/gv) ?? [];
}
