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
    const edge = box === document.scrollingElement ? 0 : topOf(box);
    const padding = parseFloat(getComputedStyle(box).scrollPaddingTop) || 0;
    const distance = topOf(element) - edge - padding;
    if (distance < 0) box.scrollBy({ top: distance, behavior: 'instant' });
  }
}

function ancestorsOf(element: Element): Element[] {
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Makes a change, and leaves an element where it was on the screen. */
export function keepInPlace(element: Element | undefined, change: () => void): void {
  const top = element && topOf(element);
  change();
  if (element) scrollUntilAt(element, top!);
}
