import { css } from '@lit/reactive-element';
import { createElement } from '../dom/create-element.js';
import { SluiceElement } from './sluice-element.js';

/** A tag that shows nothing of its own, and keeps a rule for requests in force while it is in the document. */
export abstract class RuleElement extends SluiceElement {
  static override styles = css`
    :host {
      display: contents;
    }
    :host([hidden]) {
      display: none;
    }
  `;

  #undo?: () => void;
  #lastMistake?: string;

  /** Puts the rule in force and returns its undo, or nothing if there is no rule. Throws for a mistake. */
  protected abstract enforce(): (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    // Not a microtask later, as usual: the very next line of a script may make a request.
    this.performUpdate();
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    // HTML reads <traffic-policy /> as an opening tag, which makes the rest of the page its children.
    root.append(createElement('slot'));
    return root;
  }

  protected override attached(): void {
    this.#apply();
  }

  protected override updated(): void {
    if (this.isAttached) this.#apply();
  }

  protected override detached(): void {
    this.#replace(undefined);
  }

  #apply(): void {
    try {
      this.#replace(this.enforce());
    } catch (error) {
      this.#replace(undefined);
      const { message } = error as Error;
      if (message !== this.#lastMistake) this.warn(message);
      this.#lastMistake = message;
    }
  }

  /** The old rule goes only once the new one is in force, so that nothing slips between them. */
  #replace(undo: (() => void) | undefined): void {
    this.#undo?.();
    this.#undo = undo;
    this.setState('active', undo !== undefined);
  }
}
