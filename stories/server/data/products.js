import { chance, dice } from './chance.js';
import { COLORS, SENTENCES, STYLES, THINGS } from './vocabulary.js';

/**
 * @typedef {object} Product
 * @property {number} id
 * @property {string} name
 * @property {string} nameZh
 * @property {string} category
 * @property {string} description
 * @property {number} price Dollars.
 * @property {number} rating
 * @property {number} reviews
 * @property {number} stock
 * @property {string} added An ISO date. Higher ids are newer.
 * @property {string} color
 */

/** Ids run from 1 to this. */
export const PRODUCT_COUNT = 1_000_000;

/** Any distinct numbers would do. These make the first screenful varied, and mostly in stock. */
const TRAITS = { model: 1859, price: 1, stock: 214, rating: 3, others: 4 };
const FIRST_ADDED = Date.UTC(2020, 0, 1);
const MS_BETWEEN_ADDITIONS = 180_000;

/** Every name in the catalogue. A search reads these few thousand rather than a million. */
export const MODELS = STYLES.flatMap((style) =>
  COLORS.flatMap((color) =>
    THINGS.map((thing) => ({
      name: `${style.name} ${color.name} ${thing.name}`,
      nameZh: style.nameZh + color.nameZh + thing.nameZh,
      category: thing.category,
      color,
      thing,
    })),
  ),
);

/** @param {number} id */
export const modelIndexOf = (id) => Math.floor(chance(id, TRAITS.model) * MODELS.length);

/** @param {number} id */
export function priceOf(id) {
  const typical = MODELS[modelIndexOf(id)].thing.price;
  return Math.round(typical * (0.5 + 1.2 * chance(id, TRAITS.price)) * 2) / 2;
}

/** One product in six is sold out. @param {number} id */
export const stockOf = (id) => Math.max(0, Math.floor(chance(id, TRAITS.stock) * 120) - 19);

/** @param {number} id */
export const ratingOf = (id) => Math.round(50 - 20 * chance(id, TRAITS.rating) ** 2) / 10;

/**
 * @param {number} id
 * @returns {Product}
 */
export function generateProduct(id) {
  const { name, nameZh, category, color } = MODELS[modelIndexOf(id)];
  const { between } = dice(id, TRAITS.others);
  const first = between(0, SENTENCES.length - 1);
  const sentences = [...SENTENCES, ...SENTENCES].slice(first, first + between(1, 4));
  return {
    id,
    name,
    nameZh,
    category,
    description: sentences.join(' '),
    price: priceOf(id),
    rating: ratingOf(id),
    reviews: between(1, 60) * between(1, 40),
    stock: stockOf(id),
    added: new Date(FIRST_ADDED + id * MS_BETWEEN_ADDITIONS).toISOString(),
    color: color.pale,
  };
}
