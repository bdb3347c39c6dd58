import { define } from '../define.js';
import { InfiniteList } from './infinite-list.js';

define('infinite-list', InfiniteList);

export * from './infinite-list.js';
