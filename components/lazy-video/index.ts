import { define } from '../base/define.js';
import { LazyVideo } from './lazy-video.js';

define('lazy-video', LazyVideo);

export * from './lazy-video.js';
