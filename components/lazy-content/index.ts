import { define } from '../base/define.js';
import { LazyContent } from './lazy-content.js';

define('lazy-content', LazyContent);

export * from './lazy-content.js';
