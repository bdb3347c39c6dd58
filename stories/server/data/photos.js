import { sceneOf } from '../pictures/landscape.js';
import { dice } from './chance.js';

export const PHOTO_COUNT = 100_000;

const SHAPES = [
  [1200, 900],
  [1200, 800],
  [900, 1200],
  [1000, 1000],
];

/**
 * @param {number} id
 * @param {string} base
 */
export function photo(id, base) {
  const [width, height] = dice(id).pick(SHAPES);
  const { title, color } = sceneOf(String(id));
  const thumbnail = `${base}/images/${id}`;
  const src = `${thumbnail}?width=${width}&height=${height}`;
  return { id, title, width, height, color, thumbnail, src };
}
