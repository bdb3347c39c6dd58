import { ThrottledScroll as Element } from '../throttled-scroll/throttled-scroll.js';
import { wrap } from './wrap.js';

/** `<throttled-scroll>` as a React component. */
export const ThrottledScroll = wrap('throttled-scroll', Element, {
  onThrottledScroll: 'throttled-scroll',
  onReachStart: 'reach-start',
  onReachEnd: 'reach-end',
});
