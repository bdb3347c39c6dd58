// What a page's own script imports beside auto.js. It shares its chunks with the tags.
export * from '../../core/index.js';
export { loadAll } from '../lazy/visibility-controller.js';
export { setMessages, type Messages } from '../messages/messages.js';
