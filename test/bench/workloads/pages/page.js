import { onCLS } from 'web-vitals';
import { expectCount } from '../../harness/in-page.js';

const products = document.getElementsByClassName('product');
const nextFrame = () => new Promise(requestAnimationFrame);
const distanceToEnd = () => document.documentElement.scrollHeight - innerHeight - scrollY;

let shift = 0;
onCLS(({ value }) => (shift = value), { reportAllChanges: true });

export { rest } from '../gallery/page.js';

/** Scrolls steadily from `lead` px before the end, and gives the percentage of the time spent stuck at the end. */
export async function read(lead, pixelsPerSecond, duration) {
  scrollBy(0, distanceToEnd() - lead);
  const begun = await nextFrame();
  let stuck = 0;
  for (let last = begun; last - begun < duration;) {
    const now = await nextFrame();
    if (distanceToEnd() < 1) stuck += now - last;
    scrollBy(0, (pixelsPerSecond * (now - last)) / 1000);
    last = now;
  }
  return { stuck: (100 * stuck) / duration, shift };
}

/** Jumps to the end whenever it has moved, as a reader who holds the End key does. */
export async function reachEnd(count) {
  const begun = performance.now();
  while (products.length < count) {
    scrollBy(0, distanceToEnd());
    await nextFrame();
  }
  expectCount('products', new Set([...products].map(({ id }) => id)).size, products.length);
  return { time: performance.now() - begun };
}
