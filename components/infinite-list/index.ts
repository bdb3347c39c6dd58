import { define } from '../base/define.js';
import { InfiniteList } from './infinite-list.js';

define('infinite-list', InfiniteList);

export * from './infinite-list.js';
