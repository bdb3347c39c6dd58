export function refuse(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Marks `buttons` as unavailable and keeps their next clicks from every handler, until `signal`. */
export function raiseBarrier(buttons: HTMLElement[], signal: AbortSignal): void {
  // Unlike `disabled`, this keeps the focus, and the button's name and value in its form.
  for (const button of buttons.filter(({ ariaDisabled }) => ariaDisabled === null)) {
    button.ariaDisabled = 'true';
    signal.addEventListener('abort', () => (button.ariaDisabled = null));
  }
  const onClick = (event: Event): void => {
    const path = event.composedPath();
    if (buttons.some((button) => path.includes(button))) refuse(event);
  };
  // From the window, it comes before the capturing handlers of a framework's root.
  addEventListener('click', onClick, { capture: true, signal });
}
