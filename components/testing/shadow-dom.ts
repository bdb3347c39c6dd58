import { addMissing } from './add-missing.js';

/** Adds manual slots and `part`. They decide only what is displayed, and how. */
export function installShadowDom(): void {
  addMissing(HTMLSlotElement.prototype, { assign() {} });
  addMissing(Element.prototype, {
    get part() {
      return partOf(this);
    },
  });
}

/** The members of a `DOMTokenList` that the tags use, over the `part` attribute. */
function partOf(element: Element): Pick<DOMTokenList, 'value' | 'toggle'> {
  const read = (): string => element.getAttribute('part') ?? '';
  const write = (names: string): void => element.setAttribute('part', names);
  return {
    get value() {
      return read();
    },
    set value(names) {
      write(names);
    },
    toggle(name, force) {
      const names = new Set(read().match(/\S+/g));
      const isOn = force ?? !names.has(name);
      names[isOn ? 'add' : 'delete'](name);
      write([...names].join(' '));
      return isOn;
    },
  };
}
