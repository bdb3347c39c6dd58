/** Whether a click on the element submits its form. */
export function isSubmitter(element: Element): element is HTMLButtonElement {
  return (
    element.matches('button, input') && /submit|image/.test((element as HTMLButtonElement).type)
  );
}
