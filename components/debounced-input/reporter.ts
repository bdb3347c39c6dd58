import { announceFilters, offerFilters, type Entry } from '../base/list-filters.js';
import type { Reading } from './fields.js';

/**
 * Why a report was made:
 * - `input`: the typing paused, or `max-wait` ran out.
 * - `change`: a select, checkbox or radio button changed.
 * - `clear`, `enter`, `blur`: the reader emptied the field, pressed Enter in it, or left it.
 * - `submit`, `reset`: the form was submitted or reset.
 * - `restore`: the address or the browser filled the controls, or controls were added or removed.
 * - `flush`: a script called `flush()`.
 */
export type DebouncedInputReason =
  'input' | 'change' | 'clear' | 'enter' | 'blur' | 'submit' | 'reset' | 'restore' | 'flush';

type Emit = (reading: Reading, reason: DebouncedInputReason) => void;

/** Remembers what the listeners and the list were last told, and tells them only what is new. */
export class Reporter {
  /** Whether an edit has been sent. Until then, the controls hold the values at load. */
  used = false;

  readonly #read: () => Reading;
  readonly #emit: Emit;
  /** The key of the reading that listeners know. None once code has changed the controls. */
  #known?: string;
  /** What the list is filtered by. At load it is not read until the list asks for it. */
  #filters?: Entry[];
  #announce?: () => void;
  #withdraw?: () => void;

  constructor(read: () => Reading, emit: Emit) {
    this.#read = read;
    this.#emit = emit;
  }

  /** Filters the list with this id under `root` from now on, and no other. */
  connect(root?: Document | ShadowRoot, id?: string): void {
    this.#withdraw?.();
    this.#announce?.();
    this.#withdraw = this.#announce = undefined;
    if (!root || !id) return;
    this.#withdraw = offerFilters(root, id, () => (this.#filters ??= this.#read().entries));
    this.#announce = () => announceFilters(root, id);
    this.#announce();
  }

  /** Takes what the controls hold as their values at load, if nobody has edited them. */
  readInitialValues(): void {
    if (this.used) return;
    this.#known = this.#read().key;
    this.#filters = undefined;
    this.#announce?.();
  }

  /** Reports the controls if they have changed, after `prepare` has had their entries. */
  report(reason: DebouncedInputReason, prepare?: (entries: Entry[]) => void): void {
    const reading = this.#read();
    if (reading.key === this.#known) return;
    this.#known = reading.key;
    this.#filters = reading.entries;
    try {
      prepare?.(reading.entries);
    } finally {
      // Safari and sandboxed frames may refuse a change of address; the search still goes ahead.
      this.#announce?.();
      this.#emit(reading, reason);
    }
  }

  /** Makes the next report go out even if it repeats the last, as it must once code has set a control. */
  forget(): void {
    this.#known = undefined;
  }

  /** Frameworks set controls with no event, so this is checked before each edit. */
  noticeSilentChange(): void {
    if (this.#read().key !== this.#known) this.forget();
  }
}
