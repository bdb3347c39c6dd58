import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { createElement } from '../dom/create-element.js';
import { flag } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import { VisibilityController, type LoadOptions, type LoadState } from './visibility-controller.js';

declare global {
  interface HTMLElementEventMap {
    'lazy-load': CustomEvent<{ data?: unknown }>;
    'lazy-error': CustomEvent<{ error: Error }>;
  }
}

/** What the lazy tags have in common: a visibility controller, its states and its events. */
export abstract class LazyElement extends SluiceElement {
  static override properties: PropertyDeclarations = { eager: flag() };

  /** Loads at once and ahead of the rest, wherever the element is. */
  declare eager: boolean;

  protected readonly visibility: VisibilityController = new VisibilityController(this, {
    load: (options) => this.download(options),
    show: (state, outcome) => this.show(state, outcome),
    follow: this.follow?.bind(this),
  });
  #shown?: LoadState;
  #errorBox?: HTMLElement;

  /** Loads now, wherever the element is, or again after an error. Resolves with whether it did. */
  async load(): Promise<boolean> {
    if (this.isConnected) await this.updateComplete;
    return this.visibility.demand();
  }

  protected abstract download(options: LoadOptions): Promise<unknown>;

  /** Where a tag has it, it is called on each change of zone, even after loading. */
  protected follow?(): void;

  protected override attached(): void {
    this.visibility.connected = true;
    if (this.eager) void this.visibility.demand();
  }

  protected override detached(): void {
    this.visibility.connected = false;
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (this.eager && this.visibility.state !== 'error') void this.visibility.demand();
  }

  /** `errorContent` fills the `error` slot where the author has not. */
  protected show(state: LoadState, outcome?: unknown, errorContent?: Node | string): void {
    this.#errorBox?.remove();
    if (state === 'error') {
      const slot = createElement('slot', { name: 'error' }, errorContent ?? '');
      this.renderRoot.append((this.#errorBox = createElement('div', { part: 'error' }, slot)));
    }
    if (this.#shown) this.setState(this.#shown, false);
    // Most elements of a long page only ever wait, and so never need their internals.
    this.#shown = state === 'waiting' || state === 'empty' ? undefined : state;
    if (this.#shown) this.setState(state, true);
    if (state === 'loaded') this.emit('lazy-load', { data: outcome });
    if (state === 'error') this.emit('lazy-error', { error: outcome });
  }
}
