// When a row is replaced by another for the same item, as a row from the server is by the list's
// own, what the user has entered in it and the focus pass to the new row.

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** The form controls of a row whose state is no longer what the markup gave them. */
export function editedControls(row: Element): Control[] {
  return (matching(row, 'input, textarea, select') as Control[]).filter(isEdited);
}

/** Copies the input of the edited controls in `oldRow`. Returns the controls that it went to. */
export function copyInput(oldRow: Element, newRow: Element): Control[] {
  return editedControls(oldRow).flatMap((from) => {
    const to = counterpart(from, oldRow, newRow);
    if (to) copyState(from, to);
    return to ?? [];
  });
}

/** Focuses the element of `newRow` that stands for `focused`, and keeps the caret's position. */
export function moveFocus(focused: HTMLElement, oldRow: Element, newRow: Element): void {
  const to = counterpart(focused, oldRow, newRow);
  to?.focus({ preventScroll: true });
  const { selectionStart = null, selectionEnd } = focused as HTMLInputElement;
  if (to && selectionStart !== null)
    (to as HTMLInputElement).setSelectionRange(selectionStart, selectionEnd);
}

/** The element of the same kind and position, such as the second checkbox. Wrappers may differ. */
function counterpart<E extends Element>(
  element: E,
  oldRow: Element,
  newRow: Element,
): E | undefined {
  const typeOf = (one: Element): unknown => (one as HTMLInputElement).type;
  const alike = (row: Element): Element[] =>
    matching(row, element.localName).filter((one) => typeOf(one) === typeOf(element));
  return alike(newRow)[alike(oldRow).indexOf(element)] as E | undefined;
}

function matching(row: Element, selector: string): Element[] {
  return [...(row.matches(selector) ? [row] : []), ...row.querySelectorAll(selector)];
}

/** A clone that is reset shows what the markup alone gives, such as a menu's first option. */
function isEdited(control: Control): boolean {
  const form = document.createElement('form');
  const pristine = form.appendChild(control.cloneNode(true) as Control);
  // Not `form.reset()`, which a control with `name="reset"` would hide.
  HTMLFormElement.prototype.reset.call(form);
  return stateOf(control) !== stateOf(pristine);
}

function stateOf(control: Control): string {
  return JSON.stringify([control.value, (control as HTMLInputElement).checked, chosenIn(control)]);
}

function chosenIn(control: Control): string[] {
  const options = control instanceof HTMLSelectElement ? [...control.options] : [];
  return options.filter(({ selected }) => selected).map(({ value }) => value);
}

function copyState(from: Control, to: Control): void {
  if (to instanceof HTMLSelectElement) {
    const chosen = chosenIn(from);
    for (const option of to.options) option.selected = chosen.includes(option.value);
    return;
  }
  const { checked, files, value } = from as HTMLInputElement;
  if (to.type === 'checkbox' || to.type === 'radio') Object.assign(to, { checked });
  else Object.assign(to, to.type === 'file' ? { files } : { value });
}
