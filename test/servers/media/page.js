import '../../../components/lazy-content/index.ts';
import '../../../components/lazy-img/index.ts';
import { systemClock } from '../../../core/timing/clock.ts';

/** Makes every timeout and backoff this many times shorter. */
export function speedUp(factor) {
  const { now, after } = systemClock;
  systemClock.now = () => now() * factor;
  systemClock.after = (delay, callback) => after(delay / factor, callback);
}

const imagesOf = () =>
  [...document.querySelectorAll('lazy-img, img:not(lazy-img *)')].map((each) => each.img ?? each);

export const errors = [];
addEventListener('lazy-error', ({ target }) => errors.push(target.localName));

export const countErrors = () => errors.length;
export const countShown = () => imagesOf().filter((img) => img.complete && img.naturalWidth).length;

export function show(markup) {
  document.body.innerHTML = markup;
}
