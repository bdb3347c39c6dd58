/** A native control, or a custom element that behaves as one. */
export type Control = HTMLElement &
  Partial<Pick<HTMLInputElement, 'name' | 'type' | 'checked' | 'defaultChecked'>> &
  Partial<Pick<HTMLInputElement, 'defaultValue' | 'form' | 'validity'>> & { value: string };

const NATIVE = 'input, select, textarea';

function isControl(element: Element): element is Control {
  const holdsValue =
    element.matches(NATIVE) ||
    (element.localName.includes('-') && 'value' in element && !element.querySelector(NATIVE));
  return holdsValue && !/^(button|submit|reset|image|file)$/.test((element as Control).type ?? '');
}

/** The controls under `parent` that hold a value, in document order. */
export function controlsIn(parent: Element): Control[] {
  return [...parent.querySelectorAll('*')].filter(isControl);
}

/** Whether adding or removing `node` can change what the controls hold. */
export function affectsValue(node: Node): boolean {
  return (
    node instanceof Element &&
    (node.matches('option, optgroup') || isControl(node) || controlsIn(node).length > 0)
  );
}

/** Whether the control holds text, which `min-length` applies to. */
export function isText({ type = '' }: Control): boolean {
  return /^(text|search|textarea|email|url|tel|password)$/.test(type);
}

/** Whether one gesture gives the control its final value, so that there is nothing to wait for. */
export function isChoice(control: Control): boolean {
  return isCheckable(control) || /select|hidden/.test(control.type ?? control.localName);
}

/** Whether the control shows something that is not yet a value, such as `-` or half a date. */
export function hasBadInput(control: Control): boolean {
  return !!control.validity?.badInput;
}

export function isCheckable(control: Control): boolean {
  return control.type ? /checkbox|radio/.test(control.type) : 'checked' in control;
}

/** What the control would submit or, with `initial`, what its markup says. */
export function readControl(control: Control, initial?: boolean): string[] {
  if (control instanceof HTMLSelectElement) {
    return [...control.options]
      .filter((option) => (initial ? option.defaultSelected : option.selected))
      .filter((option) => !option.matches(':disabled'))
      .map(({ value }) => value);
  }
  if (isCheckable(control))
    return (initial ? control.defaultChecked : control.checked) ? [control.value ?? 'on'] : [];
  // A custom element's value may be a number, an array or nothing.
  return [(initial ? control.defaultValue : control.value) ?? []].flat().map(String);
}

/**
 * Gives `values` to controls that share a name. With `notify` it does so as a person would, so
 * that `v-model`, `ngModel` and React's state follow.
 */
export function writeControls(controls: Control[], values: string[], notify?: boolean): void {
  const unused = [...values];
  for (const control of controls) {
    const before = readControl(control).join();
    if (isCheckable(control)) {
      const checked = values.includes(control.value);
      // React notices a change to a checkbox only through its click event.
      if (notify && checked !== control.checked) control.click();
      control.checked = checked;
      continue;
    }
    if (control instanceof HTMLSelectElement) {
      const options = [...control.options];
      // An old link may ask for what is no longer on offer.
      const offered = control.multiple || options.some(({ value }) => values.includes(value));
      for (const option of options)
        option.selected = offered ? values.includes(option.value) : option.defaultSelected;
    } else {
      // React shadows `value` on the instance, and ignores an event for what was set through it.
      const setter = (notify ? Object.getPrototypeOf(control) : control) as object;
      Reflect.set(setter, 'value', unused.shift() ?? '', control);
    }
    if (!notify || readControl(control).join() === before) continue;
    for (const type of ['input', 'change'])
      control.dispatchEvent(new Event(type, { bubbles: true, composed: type === 'input' }));
  }
}
