import { afterDispatch } from '../dom/after-dispatch.js';
import { createElement } from '../dom/create-element.js';
import { isSubmitter } from '../dom/is-submitter.js';

/** The field of a bare `<debounced-input>`. It passes on `change` and Enter, which a shadow root would keep from the form. */
export function createField(host: HTMLElement, internals: ElementInternals): HTMLInputElement {
  const field = createElement('input', { type: 'search', part: 'input' });
  field.onchange = () => host.dispatchEvent(new Event('change', { bubbles: true }));
  // Browsers submit on `keypress`, which a prevented key and an input method's Enter never reach.
  field.onkeypress = (event) => {
    if (event.key === 'Enter')
      afterDispatch(event, () => event.defaultPrevented || submit(internals.form));
  };
  return field;
}

/** Submits as Enter does: through the first submit button, if there is one. */
function submit(form: HTMLFormElement | null): void {
  if (!form) return;
  const root = form.getRootNode() as ParentNode;
  // `form.elements` leaves out image buttons.
  const submitters = [...root.querySelectorAll('button, input')].filter(isSubmitter);
  const submitter = submitters.find((button) => button.form === form);
  if (submitter) submitter.click();
  else form.requestSubmit();
}

/** Makes the host's value and validity in its form those of `field`, or takes it out. */
export function mirrorField(internals: ElementInternals, field?: HTMLInputElement): void {
  internals.setFormValue(field?.value ?? null);
  const problem = field?.validationMessage;
  internals.setValidity(problem ? field.validity : {}, problem, problem ? field : undefined);
}
