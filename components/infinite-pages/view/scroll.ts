/** Pixels from the top of the viewport to an element. */
export const topOf = (element: Element): number => element.getBoundingClientRect().top;

/** Scrolls whatever scrolls around an element, innermost first, until it is at `top`. */
export function scrollUntilAt(element: Element, top: number): void {
  for (const box of ancestorsOf(element)) {
    const distance = topOf(element) - top;
    if (Math.abs(distance) < 1) return;
    box.scrollBy({ top: distance, behavior: 'instant' });
  }
}

/** Scrolls back to the start of an element, wherever that has been scrolled past. Never forward. */
export function scrollBackTo(element: Element): void {
  element.scrollTo({ top: 0, behavior: 'instant' });
  for (const box of ancestorsOf(element)) {
    const distance = topOf(element) - upperEdgeOf(box);
    if (distance < 0) box.scrollBy({ top: distance, behavior: 'instant' });
  }
}

/** Whether the top of an element has been scrolled out of view, in the window or any scroller. */
export function isScrolledPast(element: Element): boolean {
  return ancestorsOf(element).some((box) => box.scrollTop && topOf(element) < upperEdgeOf(box));
}

/** Where the view of a scroller's content begins. */
function upperEdgeOf(box: Element): number {
  const padding = parseFloat(getComputedStyle(box).scrollPaddingTop) || 0;
  return (box === document.scrollingElement ? 0 : topOf(box)) + padding;
}

function ancestorsOf(element: Element): Element[] {
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Makes a change, and leaves an element where it was on the screen. That forces a layout. */
export function keepInPlace(element: Element | undefined, change: () => void): void {
  const top = element && topOf(element);
  change();
  if (element) scrollUntilAt(element, top!);
}
