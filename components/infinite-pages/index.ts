import { define } from '../base/define.js';
import { InfinitePages } from './infinite-pages.js';

define('infinite-pages', InfinitePages);

export * from './infinite-pages.js';
