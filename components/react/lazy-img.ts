import { LazyImg as Element } from '../lazy-img/lazy-img.js';
import { wrap } from './wrap.js';

/** `<lazy-img>` as a React component. */
export const LazyImg = wrap('lazy-img', Element, {
  onLazyLoad: 'lazy-load',
  onLazyError: 'lazy-error',
});
