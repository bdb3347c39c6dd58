'use client';
// A module for each tag, so that an application bundles and registers only those that it uses.
export { DebouncedInput } from './debounced-input.js';
export { InfiniteList, type InfiniteListProps } from './infinite-list.js';
export { InfinitePages } from './infinite-pages.js';
export { LazyContent, type LazyContentProps } from './lazy-content.js';
export { LazyImg } from './lazy-img.js';
export { LazyVideo } from './lazy-video.js';
export { ThrottledButton } from './throttled-button.js';
export { ThrottledScroll } from './throttled-scroll.js';
export { TrafficBatch } from './traffic-batch.js';
export { TrafficMonitor } from './traffic-monitor.js';
export { TrafficPolicy } from './traffic-policy.js';
