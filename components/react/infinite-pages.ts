import { InfinitePages as Element } from '../infinite-pages/infinite-pages.js';
import { wrap } from './wrap.js';

/** `<infinite-pages>` as a React component. */
export const InfinitePages = wrap('infinite-pages', Element, {
  onPageLoad: 'page-load',
  onPageError: 'page-error',
  onListEnd: 'list-end',
});
