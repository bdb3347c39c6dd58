import { addMissing } from './add-missing.js';

/** Adds two globals that tests in happy-dom lack. */
export function installGlobals(): void {
  addMissing(globalThis, {
    get origin() {
      return location.origin;
    },
  });
  globalThis.Option ??= function (text = '', value = text) {
    return Object.assign(document.createElement('option'), { textContent: text, value });
  } as unknown as typeof Option;
}
