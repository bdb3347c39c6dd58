import { LazyVideo as Element } from '../lazy-video/lazy-video.js';
import { wrap } from './wrap.js';

/** `<lazy-video>` as a React component. */
export const LazyVideo = wrap('lazy-video', Element, {
  onLazyLoad: 'lazy-load',
  onLazyError: 'lazy-error',
});
