import { invalid } from '../parameters.js';
import { HttpError } from '../reply.js';
import { PRODUCT_COUNT, generateProduct, priceOf, ratingOf } from './products.js';
import { searchGenerated } from './search.js';

/** @import { Product } from './products.js' */

const MAX_WRITTEN_PRODUCTS = 100_000;

/** What a written product has where its body says nothing. */
const BLANK = {
  name: '',
  nameZh: '',
  category: '',
  description: '',
  price: 0,
  rating: 0,
  reviews: 0,
  stock: 0,
  color: '#e0e6eb',
};

/** The generated products, with one scope's writes laid over them. */
export class Catalogue {
  /** @type {Map<number, Product | null>} A removed product is `null`. */
  #written = new Map();
  #lastId = PRODUCT_COUNT;

  /**
   * @param {number} id
   * @returns {Product}
   */
  get(id) {
    const written = this.#written.get(id);
    if (written) return written;
    if (written === undefined && id >= 1 && id <= PRODUCT_COUNT) return generateProduct(id);
    throw new HttpError(404, `There is no product ${id}`);
  }

  /** @param {Partial<Product>} fields */
  add(fields) {
    const added = new Date().toISOString();
    const product = this.#write(this.#lastId + 1, { ...BLANK, added, ...fields });
    this.#lastId = product.id;
    return product;
  }

  /**
   * @param {number} id
   * @param {Partial<Product>} fields
   */
  replace(id, fields) {
    return this.#write(id, { ...BLANK, added: this.get(id).added, ...fields });
  }

  /**
   * @param {number} id
   * @param {Partial<Product>} fields
   */
  update(id, fields) {
    return this.#write(id, { ...this.get(id), ...fields });
  }

  /** @param {number} id */
  remove(id) {
    this.#written.set(this.get(id).id, null);
  }

  /**
   * The ids of the products that match, in order.
   *
   * @param {import('./search.js').Search} search
   * @returns {ArrayLike<number>}
   */
  search(search) {
    const generated = searchGenerated(search);
    if (!this.#written.size) return generated;

    const { acceptsName, acceptsOffer, rank } = search;
    const written = [...this.#written.values()]
      .filter((item) => item && acceptsName(item) && acceptsOffer(item.price, item.stock))
      .map(({ id, price, rating }) => ({ id, rank: rank(id, price, rating) }))
      .sort((one, other) => other.rank - one.rank || other.id - one.id);

    const merged = [];
    for (const id of generated) {
      if (this.#written.has(id)) continue;
      while (written.length && precedes(written.at(-1), id)) merged.push(written.pop().id);
      merged.push(id);
    }
    return merged.concat(written.reverse().map(({ id }) => id));

    /** @type {(item: { id: number, rank: number }, id: number) => boolean} */
    function precedes(item, id) {
      return (item.rank - rank(id, priceOf(id), ratingOf(id)) || item.id - id) < 0;
    }
  }

  /**
   * @param {number} id
   * @param {Omit<Product, 'id'>} fields
   */
  #write(id, fields) {
    for (const [name, blank] of Object.entries(BLANK)) {
      if (typeof fields[name] !== typeof blank)
        throw invalid(name, `a ${typeof blank}`, fields[name]);
    }
    if (this.#written.size >= MAX_WRITTEN_PRODUCTS && !this.#written.has(id)) {
      throw new HttpError(507, `A scope keeps ${MAX_WRITTEN_PRODUCTS} written products at most`);
    }
    const product = { ...fields, id };
    this.#written.set(id, product);
    return product;
  }
}
