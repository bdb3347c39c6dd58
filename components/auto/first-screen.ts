/** The longest wait in milliseconds. It ends before sluice.css stops holding images back. */
const PATIENCE = 2000;

/**
 * Resolves once the wrapped images that are in view have loaded or failed, or the reader scrolls.
 * Until then `<lazy-img>` has nothing to do, and its code would take bandwidth from those images.
 */
export function firstScreenLoaded(): Promise<unknown> {
  const pending = [...document.querySelectorAll<HTMLImageElement>('lazy-img img')].filter(
    (image) => !image.complete && isInView(image),
  );
  return new Promise((resolve) => {
    void Promise.allSettled(pending.map((image) => image.decode())).then(resolve);
    addEventListener('scroll', resolve, { capture: true, once: true });
    setTimeout(resolve, PATIENCE);
  });
}

function isInView(element: Element): boolean {
  const { top, right, bottom, left } = element.getBoundingClientRect();
  return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
}
