import { controlsIn } from './controls.js';

/** Whether a submission would only load this page again, with values that have been reported. */
export function onlyReloads({ target, submitter }: SubmitEvent): boolean {
  const form = target as HTMLFormElement;
  return (
    !form.matches('[action], [method]:not([method=get])') &&
    !submitter?.matches('[formaction], [formmethod]') &&
    // A form around the tag may have other fields, which only a real submission sends.
    controlsIn(form).every((control) => !control.name || control.closest('debounced-input'))
  );
}
