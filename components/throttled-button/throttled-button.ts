import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { afterDispatch } from '../dom/after-dispatch.js';
import { createElement } from '../dom/create-element.js';
import { isSubmitter } from '../dom/is-submitter.js';
import { duration, keyword } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import { raiseBarrier, refuse } from './barrier.js';
import { failsValidation, isButton, submitsOnEnter } from './buttons.js';
import { Hold } from './hold.js';
import { styles } from './styles.js';

export interface ThrottledClickDetail {
  /** Keeps the button busy until `promise` settles. A rejection frees it at once. */
  waitUntil: (promise: unknown) => void;
}

declare global {
  interface HTMLElementTagNameMap {
    'throttled-button': ThrottledButton;
  }
  interface HTMLElementEventMap {
    'throttled-click': CustomEvent<ThrottledClickDetail>;
    'throttled-error': CustomEvent<{ error: unknown }>;
  }
}

/**
 * Lets the first activation of a button through, and refuses the next ones for a while.
 *
 * @tag throttled-button
 * @attr {string} [interval=1000] - How long it refuses after an activation.
 * @attr {string} [busy-label=Working…] - What screen readers hear while it awaits a promise.
 * @attr {'submit' | 'button'} [type=submit] - Whether its own button submits the form.
 * @attr {boolean} disabled - Refuses every activation.
 * @fires {CustomEvent<ThrottledClickDetail>} throttled-click - An activation is passing. Cancel it to stop the submit.
 * @fires {CustomEvent<{ error: unknown }>} throttled-error - An awaited promise was rejected. Unless cancelled, the error is logged.
 * @slot - The author's button, or the label of its own.
 * @csspart button - Its own button.
 * @cssState busy - It refuses activations.
 * @cssState waiting - It awaits a promise.
 * @cssState bare - It shows its own button.
 */
export class ThrottledButton extends SluiceElement {
  static formAssociated = true;
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };
  static override styles = styles;
  static override properties: PropertyDeclarations = {
    interval: duration(1000),
    busyLabel: { attribute: 'busy-label' },
    type: keyword('submit', 'button'),
    disabled: { type: Boolean, reflect: true },
  };

  /** How long it refuses after an activation, in milliseconds. */
  declare interval: number;
  /** What screen readers hear while it awaits a promise. */
  declare busyLabel?: string;
  /** Whether its own button submits the form. */
  declare type: 'submit' | 'button';
  /** Refuses every activation. */
  declare disabled?: boolean;

  readonly #hold = new Hold(() => this.#showHold());
  readonly #slot = createElement('slot');
  readonly #status = createElement('span', { role: 'status' });
  readonly #own = createElement('button', { part: 'button' });
  // With a form of its own, the browser submits only after every handler has let the click be.
  readonly #ownForm = createElement('form', {}, this.#own);
  readonly #children = new MutationObserver(() => this.requestUpdate());
  #barrier?: AbortController;
  #inForm?: AbortController;

  constructor() {
    super();
    this.addEventListener('click', (event) => this.#onClick(event), true);
    this.#ownForm.onsubmit = (event) => {
      event.preventDefault();
      this.internals.form?.requestSubmit();
    };
  }

  /** Whether it refuses activations now. */
  get busy(): boolean {
    return this.#hold.busy;
  }

  /** Frees the button now, as when a script finds the form invalid. */
  release(): void {
    this.#hold.release();
  }

  /** Clicks the button. */
  override click(): void {
    this.#buttons[0]?.click();
  }

  /** Focuses the button. */
  override focus(options?: FocusOptions): void {
    this.#buttons[0]?.focus(options);
  }

  formDisabledCallback(): void {
    this.requestUpdate();
  }

  formAssociatedCallback(form: HTMLFormElement | null): void {
    this.#inForm?.abort();
    const { signal } = (this.#inForm = new AbortController());
    form?.addEventListener('keypress', (event) => this.#onKeyPress(event, form), { signal });
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const bare = this.#isBare();
    const shown = bare ? this.#ownForm : this.#slot;
    if (shown.parentNode !== this.renderRoot) {
      if (bare) this.#own.append(this.#slot);
      this.renderRoot.replaceChildren(shown, this.#status);
    }
    this.setState('bare', bare);
    this.#own.type = this.type;
    this.#own.autofocus = this.autofocus;
    this.#own.disabled = this.matches(':disabled');
    this.#own.ariaLabel = this.ariaLabel;
    this.#showHold();
  }

  protected override attached(): void {
    this.#children.observe(this, { childList: true, subtree: true });
  }

  protected override detached(): void {
    this.#children.disconnect();
    this.release();
  }

  get #buttons(): HTMLElement[] {
    const wrapped = [...this.querySelectorAll('*')].filter(isButton);
    return wrapped.length ? wrapped : [this.#own];
  }

  #isBare(): boolean {
    return this.#buttons[0] === this.#own;
  }

  #onClick(event: MouseEvent): void {
    const path = event.composedPath();
    const button = this.#buttons.find((candidate) => path.includes(candidate));
    if (!button) return;
    // The barrier cannot see into a closed shadow root.
    if (this.busy || this.disabled) return refuse(event);
    const fails = (): boolean =>
      button === this.#own
        ? this.type === 'submit' && failsValidation(this.internals.form)
        : isSubmitter(button) && failsValidation(button.form, button);
    if (!fails()) this.#activate(event);
    // Nothing will be sent, unless a handler mends the form or takes the click for itself.
    else afterDispatch(event, () => (event.defaultPrevented || !fails()) && this.#activate(event));
  }

  /** A form does not know a button in a shadow root as the one that Enter presses. */
  #onKeyPress(event: KeyboardEvent, form: HTMLFormElement): void {
    if (event.key !== 'Enter' || event.defaultPrevented || !submitsOnEnter(event.composedPath()[0]))
      return;
    const first = [...form.elements].find((element) =>
      #own in element ? element.#isBare() && element.type === 'submit' : isSubmitter(element),
    );
    if (first !== this) return;
    event.preventDefault();
    this.click();
  }

  #activate(event: Event): void {
    if (!this.isConnected) return;
    this.#hold.start(this.interval);
    const waitUntil = (promise: unknown): void =>
      void this.#hold.waitUntil(promise).catch((error: unknown) => {
        if (this.emit('throttled-error', { error }, { cancelable: true })) console.error(error);
      });
    if (!this.emit('throttled-click', { waitUntil }, { cancelable: true })) event.preventDefault();
  }

  #showHold(): void {
    const { busy, waiting } = this.#hold;
    this.setState('busy', busy);
    this.setState('waiting', waiting);
    const status = waiting ? (this.busyLabel ?? 'Working…') : '';
    if (this.#status.textContent !== status) this.#status.textContent = status;

    this.#barrier?.abort();
    if (!busy && !(this.disabled && this.isConnected)) return;
    const { signal } = (this.#barrier = new AbortController());
    const options = { capture: true, signal };
    raiseBarrier(this.#buttons, signal);
    // Chromium ends a click's path below a disabled element, so nothing above the button hears it.
    if (this.disabled)
      for (const button of this.#buttons) button.addEventListener('click', refuse, options);
    // A script's own `checkValidity()` has turned the form down.
    this.internals.form?.addEventListener('invalid', () => this.#hold.endInterval(), options);
    // Back has brought the page out of the cache, with the hold of the click that left it.
    addEventListener('pageshow', ({ persisted }) => persisted && this.release(), options);
  }
}
