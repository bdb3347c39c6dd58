// The elements' classes, registering nothing: for pages where a tag's name is taken.
export {};
export * from './infinite-list/infinite-list.js';
export * from './traffic-monitor/traffic-monitor.js';
export * from './traffic-policy/traffic-policy.js';
export * from './lazy-content/lazy-content.js';
export * from './lazy-img/lazy-img.js';
export * from './lazy-video/lazy-video.js';
