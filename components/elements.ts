// The elements' classes, registering nothing: for pages where a tag's name is taken.
export * from './debounced-input/debounced-input.js';
export * from './infinite-list/infinite-list.js';
export * from './infinite-pages/infinite-pages.js';
export * from './lazy-content/lazy-content.js';
export * from './lazy-img/lazy-img.js';
export * from './lazy-video/lazy-video.js';
export * from './throttled-button/throttled-button.js';
export * from './throttled-scroll/throttled-scroll.js';
export * from './traffic-batch/traffic-batch.js';
export * from './traffic-monitor/traffic-monitor.js';
export * from './traffic-policy/traffic-policy.js';
