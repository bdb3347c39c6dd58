// What a script can attach to an element without changing the DOM, so that no MutationObserver
// reports it. A row that has any of it belongs to its item, and must not be reused for another.

/** Calls `onAdd` with the element whenever a listener is added to `root` or an element in it. */
export function watchListeners(root: Node, onAdd: (element: Element) => void): void {
  // The DOM has no way to list an element's listeners, so each one gets a method that reports them.
  const reporting = {
    configurable: true,
    writable: true,
    value(this: Element, ...args: Parameters<EventTarget['addEventListener']>): void {
      onAdd(this);
      (Object.getPrototypeOf(this) as EventTarget).addEventListener.apply(this, args);
    },
  };
  for (const element of [root, ...(root as Element).querySelectorAll('*')])
    Object.defineProperty(element, 'addEventListener', reporting);
}

/** Whether a script has set `onclick`, or a property of its own, on this element or one in it. */
export function hasScriptProperties(element: Element): boolean {
  // A custom element has properties from the start. If it is here, it has said that it is reusable.
  const hasOwnProperties = !element.localName.includes('-') && Object.keys(element).length > 0;
  if (hasOwnProperties || (element as HTMLElement).onclick) return true;
  for (let child = element.firstElementChild; child; child = child.nextElementSibling)
    if (hasScriptProperties(child)) return true;
  return false;
}
