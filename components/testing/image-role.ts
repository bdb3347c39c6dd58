import { setAttributes } from '../dom/set-attributes.js';
import { LazyImg } from '../lazy-img/lazy-img.js';
import { afterCall } from './after-call.js';

/**
 * Has `<lazy-img src>` pass for the `<img>` in its shadow root, where Testing Library does not look.
 * It gets the role and the name, and the attributes that Vue and Angular set only as properties.
 */
export function installImageRole(): void {
  afterCall(LazyImg.prototype, 'performUpdate', (element) => {
    if (element.querySelector('img')) return;
    const { src, srcset, alt } = element;
    const role = alt === '' ? 'presentation' : 'img';
    setAttributes(element, { src, srcset, alt, role, 'aria-label': alt || null });
  });
}
