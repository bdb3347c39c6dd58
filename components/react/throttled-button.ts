import { ThrottledButton as Element } from '../throttled-button/throttled-button.js';
import { wrap } from './wrap.js';

/** `<throttled-button>` as a React component. */
export const ThrottledButton = wrap('throttled-button', Element, {
  onThrottledClick: 'throttled-click',
  onThrottledError: 'throttled-error',
});
