import { SluiceElement } from '../base/sluice-element.js';

const STATE_SELECTOR = /:state\(\s*([\w-]+)\s*\)/g;

const statesOf = new WeakMap<Element, Set<string>>();

/** The part of `ElementInternals` that the tags use. The form is not told of a value or an error. */
class Internals {
  readonly states = new Set<string>();
  readonly #host: HTMLElement;
  /** The field that is invalid, if there is one. */
  #anchor: HTMLInputElement | undefined;

  constructor(host: HTMLElement) {
    this.#host = host;
    statesOf.set(host, this.states);
  }

  get form(): Element | null {
    const id = this.#host.getAttribute('form');
    return id ? this.#root.querySelector(`form#${CSS.escape(id)}`) : this.#host.closest('form');
  }

  get labels(): HTMLLabelElement[] {
    return [...this.#root.querySelectorAll('label')].filter((label) =>
      label.htmlFor ? label.htmlFor === this.#host.id : label.contains(this.#host),
    );
  }

  get validity(): ValidityState {
    return (this.#anchor ?? document.createElement('input')).validity;
  }

  setFormValue(): void {}

  setValidity(_flags: ValidityStateFlags, _message?: string, anchor?: HTMLInputElement): void {
    this.#anchor = anchor;
  }

  checkValidity(): boolean {
    return this.validity.valid;
  }

  reportValidity(): boolean {
    return this.validity.valid;
  }

  get #root(): ParentNode {
    return this.#host.getRootNode() as ParentNode;
  }
}

/** Gives Sluice's tags, and no others, internals and a `matches` that knows their own `:state()`. */
export function installElementInternals(): void {
  Object.assign(SluiceElement.prototype, {
    attachInternals(this: HTMLElement) {
      return new Internals(this);
    },
    matches(this: HTMLElement, selector: string) {
      const resolved = selector.replace(STATE_SELECTOR, (_, state: string) =>
        statesOf.get(this)?.has(state) ? ':is(*)' : ':not(*)',
      );
      return Element.prototype.matches.call(this, resolved);
    },
  });
}
