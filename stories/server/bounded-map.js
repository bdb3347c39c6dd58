/**
 * A map that forgets the entry least recently used once it is full.
 *
 * @template Key, Value
 */
export class BoundedMap {
  /** @type {Map<Key, Value>} */
  #entries = new Map();
  #limit;

  /** @param {number} limit */
  constructor(limit) {
    this.#limit = limit;
  }

  /**
   * @param {Key} key
   * @param {() => Value} create Makes the value if there is none.
   */
  obtain(key, create) {
    return this.update(key, (value) => value ?? create());
  }

  /**
   * @param {Key} key
   * @param {(value: Value | undefined) => Value} change
   */
  update(key, change) {
    const value = change(this.#entries.get(key));
    this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > this.#limit) this.#entries.delete(this.#entries.keys().next().value);
    return value;
  }

  /** @returns {Record<string, Value>} */
  toJSON() {
    return Object.fromEntries(this.#entries);
  }
}
