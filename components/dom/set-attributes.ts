/** Writes the attributes that differ. `null`, `undefined` and `false` remove one. */
export function setAttributes(
  element: Element,
  attributes: Record<string, string | boolean | null | undefined>,
): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || typeof value === 'boolean') element.toggleAttribute(name, !!value);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
