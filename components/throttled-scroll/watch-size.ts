import { contentOf } from './target.js';

/** Calls back in the frame after `scroller` or its content may have changed size, and at first. */
export function watchSize(scroller: Element, callback: () => void, signal: AbortSignal): void {
  let frame = 0;
  // A listener may add content, which inside the observer's callback would cause a loop error.
  const request = (): void => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      callback();
    });
  };
  const sizes = new ResizeObserver(request);
  const observe = (node: Node): void => {
    if (node instanceof Element) sizes.observe(node, { box: 'border-box' });
  };
  const children = new MutationObserver((records) => {
    for (const { addedNodes, removedNodes } of records) {
      for (const node of removedNodes) if (node instanceof Element) sizes.unobserve(node);
      addedNodes.forEach(observe);
    }
    request();
  });

  // No observer reports `scrollHeight`, so the boxes that make it up are watched.
  const content = contentOf(scroller);
  sizes.observe(scroller);
  sizes.observe(content);
  content.childNodes.forEach(observe);
  children.observe(content, { childList: true });
  if (scroller === document.scrollingElement) addEventListener('resize', request, { signal });
  request();

  signal.addEventListener('abort', () => {
    cancelAnimationFrame(frame);
    sizes.disconnect();
    children.disconnect();
  });
}
