const NATIVE =
  'button, a[href], [role=button], input:is([type=submit], [type=button], [type=image], [type=reset])';

/** A native button, a link, or a design system's button, which is recognised by its tag name. */
export function isButton(node: EventTarget): node is HTMLElement {
  return (
    node instanceof HTMLElement && (node.matches(NATIVE) || /-(button|btn)$/.test(node.localName))
  );
}

/** Whether the browser will refuse to submit `form` through `submitter`. */
export function failsValidation(
  form: HTMLFormElement | null,
  submitter?: HTMLButtonElement,
): boolean {
  return !!form && !form.noValidate && !submitter?.formNoValidate && form.matches(':invalid');
}

/** Whether Enter in `field` submits its form. */
export function submitsOnEnter(field: EventTarget | undefined): boolean {
  return (
    field instanceof HTMLInputElement && !/button|submit|image|reset|file|color/.test(field.type)
  );
}
