import type { Entry } from '../base/list-filters.js';
import { isText, readControl, writeControls, type Control } from './controls.js';

/** What the controls hold at one moment. */
export interface Reading {
  /** The main control's value. */
  value: string;
  /** The named values that are not blank. */
  entries: Entry[];
  /** Equal for equal readings. Covers the controls that have no name, too. */
  key: string;
}

/** The controls of one `<debounced-input>` at one moment, read and written as a whole. */
export class Fields {
  /** The control that `value` stands for: the first text field, or else the first. */
  readonly main: Control | undefined;
  /** The controls by name. */
  readonly groups = new Map<string, Control[]>();
  readonly all: Control[];
  readonly #mainGroup: Control[];

  /** `mainName` names the main control if it has no name of its own. */
  constructor(all: Control[], mainName = '') {
    const main = (this.main = all.find(isText) ?? all[0]);
    for (const control of (this.all = all)) {
      const name = control.name || (control === main && mainName);
      if (!name) continue;
      if (!this.groups.has(name)) this.groups.set(name, []);
      this.groups.get(name)!.push(control);
    }
    this.#mainGroup = main ? (this.groups.get(main.name ?? '') ?? [main]) : [];
  }

  get value(): string {
    return this.#mainGroup.flatMap((control) => readControl(control))[0] ?? '';
  }

  set value(value: string) {
    writeControls(this.#mainGroup, [value]);
  }

  /** Reads as a form would submit, except that text shorter than `minLength` counts as empty. */
  read(minLength: number): Reading {
    const valuesOf = (control: Control): string[] =>
      control.matches(':disabled') ||
      (minLength && isText(control) && [...control.value.trim()].length < minLength)
        ? []
        : readControl(control).filter(Boolean);
    return {
      value: this.#mainGroup.flatMap(valuesOf)[0] ?? '',
      entries: [...this.groups].flatMap(([name, controls]) =>
        controls
          .flatMap(valuesOf)
          .filter((value) => value.trim())
          .map((value): Entry => [name, value]),
      ),
      key: JSON.stringify(
        this.all.flatMap((control, at) =>
          valuesOf(control).map((value) => [control.name || at, value]),
        ),
      ),
    };
  }
}
