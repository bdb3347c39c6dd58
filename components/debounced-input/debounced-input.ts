import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { awaitsRefill, toFilters, type Filters } from '../base/list-filters.js';
import { duration, flag, setting, wholeNumber } from '../base/settings.js';
import { readAddress, writeAddress } from './address.js';
import { FormInput } from './form-input.js';
import { Reporter, type DebouncedInputReason } from './reporter.js';
import { onlyReloads } from './submission.js';
import { TypingController } from './typing-controller.js';

export type { DebouncedInputReason };

/** How many reports a slow binding may be behind. */
const LATE_REPORTS = 10;

export interface DebouncedInputDetail {
  /** The main control's value. Empty while it is shorter than `min-length`. */
  value: string;
  /** Every named control's value, leaving out the blank ones. */
  values: Filters;
  /** What caused the report. `blur` means that the reader has left the field. */
  reason: DebouncedInputReason;
}

declare global {
  interface HTMLElementTagNameMap {
    'debounced-input': DebouncedInput;
  }
  interface HTMLElementEventMap {
    'debounced-input': CustomEvent<DebouncedInputDetail>;
  }
}

/**
 * Reports what was typed once the typing pauses. It wraps one control, several or a form, and
 * without children shows a built-in field.
 *
 * @tag debounced-input
 * @attr {string} [wait=300] - How long typing must pause.
 * @attr {string} max-wait - The longest that continuous typing can delay a report.
 * @attr {number} [min-length=0] - Shorter text counts as empty.
 * @attr {string} for - The id of the `<infinite-list>` or `<infinite-pages>` to filter.
 * @attr {boolean} sync-url - Keeps the values in the address.
 * @attr {string} page-params - The parameters that a search removes from the address, in place of the usual page numbers and cursors.
 * @attr {string} name - The name of the built-in field, or of a wrapped control that has none.
 * @attr {string} value - The main control's value, and what the built-in field resets to.
 * @attr {string} placeholder - For the built-in field.
 * @attr {string} label - The accessible name of the built-in field, where there is no `<label>`.
 * @attr {string} [type=search] - For the built-in field.
 * @attr {string} autocomplete - For the built-in field.
 * @attr {boolean} required - For the built-in field.
 * @attr {boolean} readonly - For the built-in field.
 * @attr {boolean} disabled - For the built-in field.
 * @fires {CustomEvent<DebouncedInputDetail>} debounced-input - The value has settled on something new.
 * @slot - A control, several, or a whole form.
 * @csspart input - The built-in field.
 * @cssprop [--input-focus-color=#3b7ddd] - The focus ring of the built-in field.
 * @cssState pending - An edit has yet to be reported.
 * @cssState bare - It shows the built-in field.
 */
export class DebouncedInput extends FormInput {
  static override properties: PropertyDeclarations = {
    wait: duration(300),
    maxWait: duration(undefined),
    minLength: wholeNumber(0),
    for: setting(undefined, 'an id', (text) => text.replace(/^#/, '')),
    syncUrl: flag(),
    pageParams: setting(undefined, 'a list of names', (text) => text),
    value: { noAccessor: true },
  };

  /** How long typing must pause, in milliseconds. */
  declare wait: number;
  /** The longest that continuous typing can delay a report, in milliseconds. */
  declare maxWait?: number;
  /** Shorter text counts as empty. */
  declare minLength: number;
  /** The id of the list to filter. */
  declare for?: string;
  /** Keeps the values in the address. */
  declare syncUrl: boolean;
  /** The parameters that a search removes from the address, separated by spaces or commas. */
  declare pageParams?: string;

  readonly #reporter = new Reporter(
    () => this.fields.read(this.minLength),
    ({ value, entries }, reason) => {
      // An earlier '' is dropped, since code that sets '' most likely means to clear the field.
      this.#bound &&= [...this.#bound.filter(Boolean).slice(-LATE_REPORTS), value];
      this.emit('debounced-input', { value, values: toFilters(entries), reason });
    },
  );
  readonly #typing = new TypingController(this, {
    begin: () => this.#reporter.noticeSilentChange(),
    send: (reason, continues) => this.#send(reason, continues),
    submitOuter: (event) => this.#preventReload(event),
    showPending: (pending) => {
      this.setState('pending', pending);
      this.#given = undefined;
    },
    owns: (form) => form === this.form || this.fields.all.some((control) => control.form === form),
  });
  /** A `value` from code. It is kept until the first edit, as its control may not be parsed yet. */
  #given?: string;
  /** What a binding to `value` may hold: the last one set, and those reported since. */
  #bound?: string[];
  /** The controls are being filled from the address, and the events from that are not edits. */
  #restoring = false;
  #checkedTarget?: string;

  constructor() {
    super();
    this.addEventListener('submit', (event) => this.#preventReload(event));
  }

  /** The main control's value. Setting it reports nothing, and drops what was pending. */
  get value(): string {
    return this.fields.value;
  }

  set value(value: string | number | null | undefined) {
    const { fields } = this;
    const text = String(value ?? '');
    // On every render, a binding sets the last value that it heard of, which may be out of date.
    const at = this.#bound?.indexOf(text) ?? -1;
    const isEcho = at >= 0 && this.#typing.isBetweenKeys;
    this.#bound = isEcho ? this.#bound!.slice(at) : [text];
    if (isEcho || (fields.value === text && this.isAttached)) return;
    this.cancel();
    this.#reporter.forget();
    fields.value = this.#given = text;
    this.mirror();
  }

  /** Every named control's value, as an event would report it now. */
  get values(): Filters {
    return toFilters(this.fields.read(this.minLength).entries);
  }

  /** Whether an edit has yet to be reported. */
  get pending(): boolean {
    return this.#typing.pending;
  }

  /** Reads the controls again, and reports them now if they have changed. */
  flush(): void {
    this.#typing.flush('flush');
  }

  /** Drops the pending report. The text stays. */
  cancel(): void {
    this.#typing.cancel();
  }

  formResetCallback(): void {
    this.fillField(this.getAttribute('value') ?? '');
    this.#typing.flushAfterReset();
  }

  protected override updated(changed: PropertyValues): void {
    if (!this.isAttached) return;
    if (changed.has('wait') || changed.has('maxWait')) this.#typing.retime();
    if (changed.has('for')) this.#reporter.connect(this.#root, this.for);
    if (['name', 'minLength', 'syncUrl'].some((name) => changed.has(name))) this.controlsChanged();
  }

  protected override attached(): void {
    super.attached();
    if (awaitsRefill())
      addEventListener('pageshow', () => this.#reporter.report('restore'), {
        signal: this.lifetime,
      });
    this.#reporter.connect(this.#root, this.for);
    this.controlsChanged();
  }

  protected override moved(): void {
    super.moved();
    this.#reporter.connect(this.#root, this.for);
  }

  protected override detached(): void {
    super.detached();
    this.#typing.release();
    this.#reporter.connect();
  }

  protected override controlsChanged(): void {
    if (this.syncUrl) addEventListener('popstate', this.#onPopState, { signal: this.lifetime });
    if (this.pending) return;
    if (this.#given !== undefined) this.fields.value = this.#given;
    this.#reporter.readInitialValues();
    if (this.syncUrl) this.#restore();
    else if (this.#reporter.used) this.#reporter.report('restore');
  }

  get #root(): Document | ShadowRoot | undefined {
    return this.isConnected ? (this.getRootNode() as Document | ShadowRoot) : undefined;
  }

  readonly #onPopState = (): void => {
    if (this.syncUrl) this.#restore(true);
  };

  #restore(all?: boolean): void {
    this.#restoring = true;
    readAddress(this.fields.groups, all);
    this.#restoring = false;
    this.cancel();
    this.#reporter.report('restore');
  }

  /** The results are on screen already, so there is no need to load this page again for them. */
  #preventReload(event: SubmitEvent): void {
    if ((this.for || this.syncUrl) && onlyReloads(event)) event.preventDefault();
  }

  #send(reason: DebouncedInputReason, continues: boolean): void {
    if (this.#restoring) return;
    this.#checkTarget();
    this.#reporter.used = true;
    this.#reporter.report(reason, (entries) => {
      const options = { replace: continues, pageParams: this.pageParams };
      if (this.syncUrl) writeAddress(this.fields.groups, entries, options);
    });
  }

  /** Not done at load, when a framework may have yet to render the list. */
  #checkTarget(): void {
    const id = this.for;
    if (!id || id === this.#checkedTarget) return;
    this.#checkedTarget = id;
    if (!this.#root?.getElementById(id))
      this.warn(`for must be the id of a list; nothing has the id "${id}"`);
    else if (!this.fields.groups.size)
      this.warn(`name is needed, as the parameter to send to "${id}"`);
  }
}
