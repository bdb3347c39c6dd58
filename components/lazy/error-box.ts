import { createElement } from '../dom/create-element.js';

/** The `error` part. Its slot shows `fallback` unless the author has filled it. */
export function errorBox(fallback: Node): HTMLElement {
  const slot = createElement('slot', { name: 'error' }, fallback);
  return createElement('div', { part: 'error' }, slot);
}
