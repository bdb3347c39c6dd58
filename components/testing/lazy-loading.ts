import { LazyElement } from '../lazy/lazy-element.js';
import { afterCall } from './after-call.js';

/** Loads a lazy tag as soon as it would start to wait for the screen, or for the page to be idle. */
export function installLazyLoading(): void {
  afterCall(LazyElement.prototype, 'performUpdate', (element) => {
    const visibility = element['visibility'];
    if (element.isConnected && visibility.state === 'waiting') void visibility.demand();
  });
}
