import { ReactiveElement, type WarningKind } from '@lit/reactive-element';
import { invalid } from '../../core/options/invalid.js';
import type { Setting } from './settings.js';

/**
 * The base of every tag. It parses settings, has helpers for custom states and events, and tells a
 * move within the document from a removal.
 */
export abstract class SluiceElement extends ReactiveElement {
  /** Tags that measure what they rendered update again on purpose, which Lit's dev build flags. */
  static override enabledWarnings: WarningKind[] = [];

  readonly #values: Record<string, unknown> = {};
  #internals?: ElementInternals;
  #life?: AbortController;
  #attached = false;

  /** Gives each `Setting` among the properties its kebab-case attribute and a parsing setter. */
  protected static override finalize(): void {
    const own = Object.hasOwn(this, 'properties') ? this.properties : {};
    for (const [name, options] of Object.entries(own)) {
      if (!('read' in options) || Object.hasOwn(this.prototype, name)) continue;
      const setting = options as Setting;
      const attribute = setting.attribute ?? name.replace(/[A-Z]/g, '-$&').toLowerCase();
      Object.assign(setting, { attribute });
      let lastBad: unknown;
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: SluiceElement) {
          return this.#values[name] ?? setting.fallback;
        },
        set(this: SluiceElement, value: unknown) {
          if ((this.#values[name] = value == null ? null : setting.read(value)) !== undefined)
            return;
          // A bad value in a row template reaches a thousand elements, and is one mistake.
          if (value === lastBad) return;
          lastBad = value;
          this.warn(invalid(String(attribute || name), setting.accepts, value).message);
        },
      });
    }
    super.finalize();
  }

  protected get internals(): ElementInternals {
    return (this.#internals ??= this.attachInternals());
  }

  /** Aborts when the element is removed from the document. Read it only while it is attached. */
  protected get lifetime(): AbortSignal {
    return (this.#life ??= new AbortController()).signal;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#attached) return this.moved();
    // Lit would render a microtask later. Until then the empty shadow root would hide the children,
    // so the script that inserted the tag could neither focus nor measure them.
    const isFirst = !this.hasUpdated;
    if (isFirst) super.performUpdate();
    // That script may still add properties and children, so `attached` waits for Lit's own turn to
    // update. A new element has one coming, which does nothing unless an update is requested.
    if (!isFirst || !this.watchesChildren) this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A move is a removal and an insertion in one task.
    queueMicrotask(() => {
      if (this.isConnected || !this.#attached) return;
      this.#attached = false;
      this.#life?.abort();
      this.#life = undefined;
      this.detached();
    });
  }

  protected override performUpdate(): void {
    super.performUpdate();
    if (this.#attached || !this.isConnected) return;
    this.#attached = true;
    this.attached();
  }

  /** Whether the tag updates itself when its children change, and so needs no second update. */
  protected get watchesChildren(): boolean {
    return false;
  }

  /** True from just before `attached` until just before `detached`. */
  protected get isAttached(): boolean {
    return this.#attached;
  }

  /** Runs a microtask after the element is inserted, when its properties and children are set. */
  protected attached(): void {}

  /** Runs when the element is put elsewhere in the document, in place of a detach and attach. */
  protected moved(): void {}

  /** Runs once the element has left the document, after `lifetime` has aborted. */
  protected detached(): void {}

  /** Turns `:state(name)` on or off. */
  protected setState(name: string, on: boolean): void {
    this.internals.states[on ? 'add' : 'delete'](name);
  }

  /** Dispatches a `CustomEvent` that bubbles unless `init` says otherwise. False if cancelled. */
  protected emit(type: string, detail?: unknown, init?: EventInit): boolean {
    return this.dispatchEvent(new CustomEvent(type, { bubbles: true, ...init, detail }));
  }

  /** Tells the author of a mistake in the markup. */
  protected warn(message: string): void {
    console.warn(`<${this.localName}>: ${message}`);
  }
}
