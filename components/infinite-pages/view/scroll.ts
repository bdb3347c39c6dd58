/** Pixels from the top of the viewport to an element. */
export const topOf = (element: Element): number => element.getBoundingClientRect().top;

/** Scrolls whatever scrolls around an element, innermost first, until it is at `top`. */
export function scrollUntilAt(element: Element, top: number): void {
  for (let box: Node | undefined = element; box; box = box.parentNode ?? (box as ShadowRoot).host) {
    const distance = topOf(element) - top;
    if (Math.abs(distance) < 1) return;
    if (box !== element && box instanceof Element)
      box.scrollBy({ top: distance, behavior: 'instant' });
  }
}

/** Makes a change, and leaves an element where it was on the screen. */
export function keepInPlace(element: Element | undefined, change: () => void): void {
  const top = element && topOf(element);
  change();
  if (element) scrollUntilAt(element, top!);
}
