import 'sluice-elements/infinite-list';
import 'sluice-elements/lazy-img';

export { scrollFrames } from './page.js';

const IMAGE = 'data-attr-src="src" width="190" height="140" alt=""';
const ROWS = {
  Sluice: `<lazy-img ${IMAGE} style="height: 140px"></lazy-img>`,
  native: `<img loading="lazy" ${IMAGE}>`,
};
const ITEMS = 50_000;
/** Long enough for the first screen to load, in ms. */
const WARM_UP = 700;

export async function setUp(name) {
  document.body.innerHTML = `<infinite-list columns="6"><template><div>${ROWS[name]}</div></template></infinite-list>`;
  const items = Array.from({ length: ITEMS }, (_, id) => ({ id, src: `/images/${id}` }));
  document.querySelector('infinite-list').items = items;
  await new Promise((resolve) => setTimeout(resolve, WARM_UP));
}
