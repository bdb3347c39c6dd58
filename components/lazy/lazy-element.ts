import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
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
    url: () => this.url,
    load: (options) => this.download(options),
    enter: (state, outcome, isSilent) => {
      this.entered?.(state);
      if (!isSilent) this.show(state, outcome);
    },
    hurry: (isPrinting) => this.hurry?.(isPrinting),
    zoneChanged: () => this.zoneChanged(),
    followsLoaded: this.followsLoaded,
  });
  #shown?: LoadState;
  #errorBox?: HTMLElement;

  /** Loads now, wherever the element is, or again after an error. Resolves with whether it did. */
  async load(): Promise<boolean> {
    // The caller may just have changed the children, which requests an update a microtask later.
    await Promise.resolve();
    if (this.isConnected) await this.updateComplete;
    return this.visibility.demand();
  }

  protected abstract download(options: LoadOptions): Promise<unknown>;

  /** One of the URLs that it loads, which tells its origin. */
  protected abstract get url(): string;

  /** Whether `zoneChanged` is called after loading too. */
  protected get followsLoaded(): boolean {
    return false;
  }

  /** What is shown after a failure, if anything is. */
  protected abstract createErrorBox(): HTMLElement | undefined;

  protected zoneChanged(): void {}

  /** Called when it is wanted now, wherever it is, and has yet to load. */
  protected hurry?(isPrinting: boolean): void;

  /** Called for every change of state, even one that is not shown. It is the place to clean up. */
  protected entered?(state: LoadState): void;

  protected override attached(): void {
    this.visibility.connected = true;
    if (this.eager) void this.visibility.demand();
  }

  protected override detached(): void {
    this.visibility.connected = false;
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (this.eager && this.#shown !== 'error') void this.visibility.demand();
  }

  protected show(state: LoadState, outcome?: unknown): void {
    this.#errorBox?.remove();
    this.#errorBox = state === 'error' ? this.createErrorBox() : undefined;
    if (this.#errorBox) this.shadowRoot!.append(this.#errorBox);
    if (this.#shown) this.setState(this.#shown, false);
    // Most elements of a long page only ever wait, and so never need their internals.
    this.#shown = state === 'waiting' || state === 'empty' ? undefined : state;
    if (this.#shown) this.setState(state, true);
    if (state === 'loaded') this.emit('lazy-load', { data: outcome });
    if (state === 'error') this.emit('lazy-error', { error: outcome });
  }
}
