/** The parent as rendered, through slots and shadow roots. */
export function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot).host;
}

/** The earlier siblings of `list` and of each of its ancestors within the scroll container. */
export function elementsBefore(list: Element, scroller: Element | undefined): Element[] {
  const found = [];
  for (let box: Element | undefined = list; box && box !== scroller; box = parentOf(box)) {
    for (let one = box.previousElementSibling; one; one = one.previousElementSibling)
      found.push(one);
  }
  return found;
}

/**
 * How many pixels at the start of the viewport are covered by sticky or fixed `candidates`. It
 * ignores sidebars, which are beside the list, and backdrops, which fill most of the `viewport`.
 */
export function coveredBy(
  candidates: readonly Element[],
  list: Element,
  viewport: number,
  horizontal: boolean,
): number {
  const [from, to] = horizontal ? (['top', 'bottom'] as const) : (['left', 'right'] as const);
  const listBox = list.getBoundingClientRect();
  const middle = (listBox[from] + listBox[to]) / 2;
  const cover = (bar: Element): number => {
    const style = getComputedStyle(bar);
    if (style.display === 'contents') return deepest(bar.querySelectorAll(':scope > *'));
    if (style.position !== 'sticky' && style.position !== 'fixed') return 0;
    const box = bar.getBoundingClientRect();
    const inset = parseFloat(horizontal ? style.insetInlineStart : style.top);
    const end = inset + (bar as HTMLElement)[horizontal ? 'offsetWidth' : 'offsetHeight'];
    return box[from] <= middle && middle <= box[to] && end <= viewport / 2 ? end : 0;
  };
  const deepest = (bars: Iterable<Element>): number =>
    [...bars].reduce((most, bar) => Math.max(most, cover(bar)), 0);
  return deepest(candidates);
}
