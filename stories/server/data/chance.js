/**
 * A number from 0 up to 1 that looks random and depends only on its arguments, so that any of a
 * million items can be made up on demand and none has to be stored.
 *
 * @param {number} id
 * @param {number} trait Tells apart the draws for one id.
 */
export function chance(id, trait) {
  let bits = Math.imul(id + 1, 0x9e3779b1) ^ Math.imul(trait + 1, 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * A sequence of draws that is the same for the same id.
 *
 * @param {number} id
 * @param {number} [firstTrait]
 */
export function dice(id, firstTrait = 0) {
  let trait = firstTrait;
  /** @type {(least: number, most: number) => number} A whole number; both ends are included. */
  const between = (least, most) => least + Math.floor(chance(id, trait++) * (most - least + 1));
  /** @type {<T>(choices: readonly T[]) => T} */
  const pick = (choices) => choices[between(0, choices.length - 1)];
  return { between, pick };
}
