import { define } from '../base/define.js';
import { LazyImg } from './lazy-img.js';

define('lazy-img', LazyImg);

export * from './lazy-img.js';
