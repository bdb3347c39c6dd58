import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { createElement } from '../dom/create-element.js';
import { setAttributes } from '../dom/set-attributes.js';
import { flag } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import { affectsValue, controlsIn, isCheckable } from './controls.js';
import { Fields } from './fields.js';
import { flushLabels, requestLabels } from './labels.js';
import { createField, mirrorField } from './own-field.js';
import { styles } from './styles.js';

/** The form control in `<debounced-input>`: the wrapped one if there are children, or a built-in field. */
export abstract class FormInput extends SluiceElement {
  static formAssociated = true;
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };
  static override styles = styles;
  static override properties: PropertyDeclarations = {
    name: { reflect: true },
    disabled: { type: Boolean, reflect: true },
    type: {},
    label: {},
    placeholder: {},
    autocomplete: {},
    required: flag(),
    readOnly: { ...flag(), attribute: 'readonly' },
  };

  /** The name of the built-in field, or of a wrapped control that has none. */
  declare name?: string;
  /** Disables the built-in field. */
  declare disabled?: boolean;
  /** The `type` of the built-in field. */
  declare type?: string;
  /** The accessible name of the built-in field, where there is no `<label>`. */
  declare label?: string;
  /** The `placeholder` of the built-in field. */
  declare placeholder?: string;
  /** The `autocomplete` of the built-in field. */
  declare autocomplete?: string;
  /** Makes the built-in field required. */
  declare required: boolean;
  /** Makes the built-in field read-only. */
  declare readOnly: boolean;

  #field?: HTMLInputElement;
  readonly #observer = new MutationObserver((records) => {
    this.requestUpdate();
    const nodes = records.flatMap(({ addedNodes, removedNodes }) => [
      ...addedNodes,
      ...removedNodes,
    ]);
    if (nodes.some(affectsValue)) this.controlsChanged();
  });

  constructor() {
    super();
    this.addEventListener('input', () => this.mirror(), true);
    this.addEventListener('focusin', () => {
      // A screen reader is about to say the name.
      this.#label();
      flushLabels();
    });
    this.addEventListener('click', (event) => {
      // A label clicks the host, since that comes before any control inside it.
      if (event.composedPath()[0] !== this || !this.internals.labels?.length) return;
      const { main } = this.fields;
      main?.focus();
      if (main && isCheckable(main)) main.click();
    });
  }

  /** The form that it belongs to. */
  get form(): HTMLFormElement | null {
    return this.internals.form;
  }

  /** The validity of the built-in field. */
  get validity(): ValidityState {
    return this.internals.validity;
  }

  /** As on `<input>`, for the built-in field. */
  checkValidity(): boolean {
    return this.internals.checkValidity();
  }

  /** As on `<input>`, for the built-in field. */
  reportValidity(): boolean {
    return this.internals.reportValidity();
  }

  /** Focuses the main control. */
  override focus(options?: FocusOptions): void {
    this.fields.main?.focus(options);
  }

  formDisabledCallback(): void {
    this.requestUpdate();
  }

  formStateRestoreCallback(state: string): void {
    this.fillField(state);
  }

  /** Runs when controls or options have been added or removed. */
  protected abstract controlsChanged(): void;

  protected override attached(): void {
    this.#observer.observe(this, { childList: true, subtree: true });
  }

  protected override moved(): void {
    this.#label();
  }

  protected override detached(): void {
    this.#observer.disconnect();
  }

  /** Sets the built-in field, if it shows one. */
  protected fillField(value: string): void {
    const field = this.#ownField;
    if (field) field.value = value;
    this.mirror();
  }

  protected get fields(): Fields {
    const field = this.#ownField;
    return new Fields(field ? [field] : controlsIn(this), this.name);
  }

  /** Brings the form up to date with the field. */
  protected mirror(): void {
    if (this.#field) mirrorField(this.internals, this.#ownField);
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.append(createElement('slot', { id: 'slot' }));
    return root;
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const field = this.#ownField;
    this.setState('bare', !!field);
    if (field) {
      setAttributes(field, {
        type: this.type ?? 'search',
        placeholder: this.placeholder,
        autocomplete: this.autocomplete,
        autofocus: this.autofocus,
        required: this.required,
        readonly: this.readOnly,
        disabled: this.matches(':disabled'),
        'aria-label': this.label ?? this.ariaLabel,
      });
      if (!field.parentNode) this.renderRoot.append(field);
    } else this.#field?.remove();
    this.mirror();
    this.#label();
  }

  get #ownField(): HTMLInputElement | undefined {
    if (this.firstElementChild) return undefined;
    return (this.#field ??= createField(this, this.internals));
  }

  /** Passes the host's labels on to the control that they are meant for. */
  #label(): void {
    const wraps = !!this.firstElementChild;
    const around = this.closest('label:not([for])');
    // With a reference target that takes no label, one around the host reaches the control itself.
    Object.assign(this.renderRoot, {
      referenceTarget: wraps && around ? 'slot' : null,
    });
    if (!this.id && !around) return;
    requestLabels(this, (labelsOf) => {
      const labels = labelsOf(this);
      const main = labels.length ? this.fields.main : undefined;
      if (!main) return;
      const hasOwnName =
        main !== this.#field &&
        (labelsOf(main).length || main.matches('[aria-label], [aria-labelledby]'));
      if (!hasOwnName) main.ariaLabelledByElements = labels;
    });
  }
}
