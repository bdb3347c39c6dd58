// The elements' classes, registering nothing: for pages where a tag's name is taken.
export {};
export * from './infinite-list/infinite-list.js';
