/** Each blocked button, with the signal that unblocks it. */
const blocked = new WeakMap<EventTarget, AbortSignal>();

/** Cancels an event and keeps it from every later listener. */
export function refuse(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Marks `buttons` as unavailable and keeps their clicks from every handler, until `signal` aborts. */
export function raiseBarrier(buttons: HTMLElement[], signal: AbortSignal): void {
  for (const button of buttons) {
    blocked.set(button, signal);
    if (button.ariaDisabled !== null) continue;
    // Unlike `disabled`, this keeps the focus, and the button's name and value in its form.
    button.ariaDisabled = 'true';
    signal.addEventListener('abort', () => (button.ariaDisabled = null));
  }
  // On the window, the listener runs before the capturing handlers of a framework's root. Adding
  // the same function again does nothing, so the page has only one.
  addEventListener('click', refuseIfBlocked, true);
}

function refuseIfBlocked(event: Event): void {
  if (event.composedPath().some((node) => blocked.get(node)?.aborted === false)) refuse(event);
}
