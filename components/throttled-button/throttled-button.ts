import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { afterDispatch } from '../dom/after-dispatch.js';
import { createElement } from '../dom/create-element.js';
import { isSubmitter } from '../dom/is-submitter.js';
import { duration, keyword } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import { Translator } from '../messages/translator.js';
import { raiseBarrier, refuse } from './barrier.js';
import { failsValidation, isButton, submitsOnEnter } from './buttons.js';
import { Hold } from './hold.js';
import { watchNavigation } from './navigation.js';
import { beganOnPreviousPage, isKeyRepeat, watchKeyRepeat } from './repeats.js';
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
 * Lets the first click of a button through, and ignores further ones until its work is done.
 *
 * @tag throttled-button
 * @attr {string} [interval=1000] - How long the button stays busy after a click.
 * @attr {string} [navigation-timeout=30s] - The longest that it stays busy while a posted form waits for the next page.
 * @attr {string} busy-label - What screen readers hear while it waits for a promise or the next page. The default is "Working…", in the page's language.
 * @attr {'submit' | 'button'} [type=submit] - Whether the built-in button submits the form.
 * @attr {boolean} disabled - Ignores every click.
 * @fires {CustomEvent<ThrottledClickDetail>} throttled-click - A click is being let through. Cancel the event to stop the submit.
 * @fires {CustomEvent<{ error: unknown }>} throttled-error - A promise given to `waitUntil` was rejected. The error is logged unless you cancel the event.
 * @slot - Your button, or the label of the built-in one.
 * @csspart button - The built-in button.
 * @cssState busy - Clicks are being ignored.
 * @cssState waiting - It is waiting for a promise or the next page.
 * @cssState bare - It shows the built-in button.
 */
export class ThrottledButton extends SluiceElement {
  static formAssociated = true;
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };
  static override styles = styles;
  static override properties: PropertyDeclarations = {
    interval: duration(1000),
    navigationTimeout: duration(30_000),
    busyLabel: { attribute: 'busy-label' },
    type: keyword('submit', 'button'),
    disabled: { type: Boolean, reflect: true },
  };

  /** How long the button stays busy after a click, in milliseconds. */
  declare interval: number;
  /** The longest that it stays busy while a posted form waits for the next page, in milliseconds. */
  declare navigationTimeout: number;
  /** What screen readers hear while it waits for a promise or the next page. */
  declare busyLabel?: string;
  /** Whether the built-in button submits the form. */
  declare type: 'submit' | 'button';
  /** Ignores every click. */
  declare disabled?: boolean;

  readonly #hold = new Hold(() => this.#showHold());
  readonly #slot = createElement('slot');
  readonly #status = createElement('span', { role: 'status' });
  readonly #own = createElement('button', { part: 'button' });
  #ownForm?: HTMLFormElement;
  readonly #children = new MutationObserver(() => this.requestUpdate());
  #barrier?: AbortController;
  #navigationWatch?: AbortController;

  constructor() {
    super();
    this.addEventListener('click', (event) => this.#onClick(event), true);
    watchKeyRepeat();
  }

  /** Whether clicks are being ignored. */
  get busy(): boolean {
    return this.#hold.busy;
  }

  /** Frees the button now, for example after your own validation has failed. */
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
    // One listener serves all the buttons of a form, since adding it again does nothing.
    form?.addEventListener('keypress', ThrottledButton.#onKeyPress);
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const bare = this.#isBare();
    if (this.#slot.parentNode !== (bare ? this.#own : this.renderRoot)) {
      if (bare) this.#own.append(this.#slot);
      this.renderRoot.replaceChildren(bare ? this.#own : this.#slot, this.#status);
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
    this.#navigationWatch?.abort();
    this.release();
  }

  get #buttons(): HTMLElement[] {
    const wrapped = [...this.querySelectorAll('*')].filter(isButton);
    return wrapped.length ? wrapped : [this.#own];
  }

  #isBare(): boolean {
    return this.#buttons[0] === this.#own;
  }

  #submitsForm(): boolean {
    return this.#isBare() ? this.type === 'submit' : this.#buttons.some(isSubmitter);
  }

  /**
   * With a form of its own, the built-in button submits only if no handler has cancelled the click.
   * The form is added at the first click, because thousands of forms make Chromium slow.
   */
  #addOwnForm(): void {
    if (this.#ownForm?.parentNode) return;
    this.#ownForm = createElement('form', { id: 'form' });
    this.#ownForm.onsubmit = (event) => {
      event.preventDefault();
      this.internals.form?.requestSubmit();
    };
    this.renderRoot.append(this.#ownForm);
    this.#own.setAttribute('form', 'form');
  }

  #onClick(event: MouseEvent): void {
    const path = event.composedPath();
    const button = this.#buttons.find((candidate) => path.includes(candidate));
    if (!button) return;
    // The barrier cannot see into a closed shadow root.
    if (this.busy || this.disabled || this.#isRepeat(event)) return refuse(event);
    if (button === this.#own) this.#addOwnForm();
    const fails = (): boolean =>
      button === this.#own
        ? this.type === 'submit' && failsValidation(this.internals.form)
        : isSubmitter(button) && failsValidation(button.form, button);
    const activate = (): void => this.#activate(event, button);
    if (!fails()) activate();
    // An invalid form sends nothing, unless a handler corrects it or handles the click itself.
    else afterDispatch(event, () => (event.defaultPrevented || !fails()) && activate());
  }

  /** Whether a click continues an earlier gesture, which counts once however soon it is answered. */
  #isRepeat(click: MouseEvent): boolean {
    const endsDoubleClick = click.detail > 1 && this.#hold.inInterval;
    return endsDoubleClick || isKeyRepeat(click) || (!!this.interval && beganOnPreviousPage(click));
  }

  /** Enter in a field clicks the form's first submit button, but not one in a shadow root. */
  static #onKeyPress(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.defaultPrevented || !submitsOnEnter(event.composedPath()[0]))
      return;
    const first = [...(event.currentTarget as HTMLFormElement).elements].find((element) =>
      #own in element ? element.#isBare() && element.#submitsForm() : isSubmitter(element),
    );
    if (!first || !(#own in first)) return;
    event.preventDefault();
    first.click();
  }

  #activate(event: MouseEvent, button: HTMLElement): void {
    if (!this.isConnected) return;
    this.#hold.start(this.interval);
    const form = button !== this.#own && isSubmitter(button) ? button.form : this.internals.form;
    if (form) this.#guardNavigation(form, event);
    const waitUntil = (promise: unknown): void =>
      void this.#hold.waitUntil(promise).catch((error: unknown) => {
        if (this.emit('throttled-error', { error }, { cancelable: true })) console.error(error);
      });
    if (!this.emit('throttled-click', { waitUntil }, { cancelable: true })) event.preventDefault();
  }

  /** While `form` navigates, this button and the form's other throttled submit buttons are busy. */
  #guardNavigation(form: HTMLFormElement, click: MouseEvent): void {
    this.#navigationWatch?.abort();
    const { signal } = (this.#navigationWatch = new AbortController());
    const onChange = (pending: boolean): void => {
      this.#hold.setNavigating(pending);
      for (const other of form.elements)
        if (#hold in other && other.#submitsForm()) other.#hold.setNavigating(pending);
    };
    watchNavigation(form, { timeout: this.navigationTimeout, click, onChange, signal });
  }

  #showHold(): void {
    const { busy, waiting } = this.#hold;
    this.setState('busy', busy);
    this.setState('waiting', waiting);
    const status = waiting ? (this.busyLabel ?? new Translator(this).texts.working) : '';
    if (this.#status.textContent !== status) this.#status.textContent = status;

    this.#barrier?.abort();
    if (!busy && !(this.disabled && this.isConnected)) return;
    const { signal } = (this.#barrier = new AbortController());
    raiseBarrier(this.#buttons, signal);
    const options = { capture: true, signal };
    // Chromium ends a click's path below a disabled element, so nothing above the button hears it.
    if (this.disabled)
      for (const button of this.#buttons) button.addEventListener('click', refuse, options);
    if (!busy) return;
    // A script's own `checkValidity()` has found the form invalid.
    this.internals.form?.addEventListener('invalid', () => this.#hold.fail(), options);
    // Back has restored the page from the back/forward cache, as it was when the reader left.
    addEventListener('pageshow', ({ persisted }) => persisted && this.release(), options);
  }
}
