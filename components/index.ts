// Registers every tag, and exports the core and the elements' classes.
export * from '../core/index.js';
export * from './debounced-input/index.js';
export * from './infinite-list/index.js';
export * from './infinite-pages/index.js';
export * from './lazy-content/index.js';
export * from './lazy-img/index.js';
export * from './lazy-video/index.js';
export { setMessages, type Messages } from './messages/messages.js';
export * from './throttled-button/index.js';
export * from './throttled-scroll/index.js';
export * from './traffic-batch/index.js';
export * from './traffic-monitor/index.js';
export * from './traffic-policy/index.js';
