import { createElement } from '../create-element.js';

/**
 * The field of a bare `<debounced-input>`. It sits in a form of its own, so that the browser
 * decides which Enter submits, and hands that on to the form that `host` belongs to.
 */
export function createField(host: HTMLElement, internals: ElementInternals): HTMLInputElement {
  const field = createElement('input', { part: 'input' });
  const inner = createElement('form', { novalidate: '' }, field);
  // Unlike `input`, `change` stays inside a shadow root.
  inner.onchange = () => host.dispatchEvent(new Event('change', { bubbles: true }));
  inner.onsubmit = (event) => {
    event.preventDefault();
    const { form } = internals;
    if (!form) return;
    const buttons = (form.getRootNode() as Document).querySelectorAll<HTMLButtonElement>(
      'button, input',
    );
    const submitter = [...buttons].find(
      (button) => button.form === form && /submit|image/.test(button.type),
    );
    if (submitter) submitter.click();
    else form.requestSubmit();
  };
  return field;
}

/** Makes the host's value and validity in its form those of `field`, or takes it out. */
export function mirrorField(internals: ElementInternals, field?: HTMLInputElement): void {
  internals.setFormValue(field?.value ?? null);
  const problem = field?.validationMessage;
  internals.setValidity(problem ? field.validity : {}, problem, problem ? field : undefined);
}
