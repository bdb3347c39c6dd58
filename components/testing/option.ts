/** Gives happy-dom `new Option(text, value)`, with which the monitor fills its menu. */
export function installOption(): void {
  globalThis.Option ??= function (text = '', value = text) {
    return Object.assign(document.createElement('option'), { textContent: text, value });
  } as unknown as typeof Option;
}
