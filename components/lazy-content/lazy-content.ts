import { css, type PropertyDeclarations, type PropertyValues } from '@lit/reactive-element';
import { invalid } from '../../core/options/invalid.js';
import { onAbort } from '../../core/async/on-abort.js';
import { loadJson } from '../../core/paging/load-json.js';
import { traffic } from '../../core/fetch/shared-traffic.js';
import { createElement } from '../dom/create-element.js';
import { errorBox } from '../lazy/error-box.js';
import { LazyElement } from '../lazy/lazy-element.js';
import { documentParsed } from '../base/markup-ready.js';
import { policiesReady } from '../base/policies-ready.js';
import { keyword } from '../base/settings.js';
import { Translator } from '../messages/translator.js';
import { findTemplate } from '../template/find-template.js';
import { Template } from '../template/template.js';
import type { LoadOptions, LoadState } from '../lazy/visibility-controller.js';
import { watchChildren } from '../dom/watch-children.js';
import { FAR } from '../lazy/zones.js';
import { removeStamp, stamp } from './stamp.js';
import { whenIdle } from './when-idle.js';

declare global {
  interface HTMLElementTagNameMap {
    'lazy-content': LazyContent;
  }
}

const FOCUSABLE = 'a[href], button, iframe, input, select, textarea, [controls], [tabindex]';
const OWN_BUTTON = ':scope > button[slot=error], :scope > [slot=error] button';

/**
 * Stamps its template once it is visible, the page is idle, or the reader asks for it.
 *
 * @tag lazy-content
 * @attr {'visible' | 'idle' | 'interaction'} [when=visible] - What it waits for.
 * @attr {string} src - The URL of JSON to bind into the template.
 * @attr {string} template - The id of a `<template>` to use in place of a child.
 * @attr {boolean} eager - Loads at once, whatever `when` says.
 * @fires {CustomEvent<{ data: unknown }>} lazy-load - The template is stamped, or a framework can render `data`.
 * @fires {CustomEvent<{ error: Error }>} lazy-error - The JSON could not be had.
 * @slot - The stamped template, or a framework's own content.
 * @slot placeholder - Shown until then.
 * @slot error - Shown after a failure, in place of the message. The Retry button stays, unless this has a button of its own.
 * @csspart placeholder - The space kept where there is no `placeholder` of the author's.
 * @csspart error - The box around the `error` slot.
 * @csspart button - The built-in Load and Retry buttons.
 * @cssState loading - The JSON has been asked for.
 * @cssState loaded - The content is in place.
 * @cssState error - The JSON could not be had.
 */
export class LazyContent extends LazyElement {
  static override properties: PropertyDeclarations = {
    when: keyword('visible', 'idle', 'interaction'),
    src: {},
    template: {},
  };

  // Without some height, a page of these would collapse onto the first screen, and all load.
  static override styles = css`
    :host {
      display: block;
    }
    :host([hidden]),
    :host(:state(loaded)) [name='placeholder'],
    :host(:state(error)) [name='placeholder'] {
      display: none;
    }
    [part='placeholder'] {
      display: grid;
      place-items: center;
      height: 150px;
      max-height: 100%;
    }
    [part='error'] {
      padding-block: 1em;
    }
    button {
      font: inherit;
    }
  `;

  /** What it waits for. */
  declare when: 'visible' | 'idle' | 'interaction';
  /** The URL of JSON to bind into the template. */
  declare src?: string;
  /** The id of a `<template>` to use in place of a child. */
  declare template?: string;

  readonly #placeholder = createElement('div', { part: 'placeholder' });
  readonly #translator = new Translator(this);
  #data: unknown;
  #stamped = false;
  /** Ends the wait for idleness or interaction. */
  #trigger?: AbortController;
  /** The `src` that the present state is about. */
  #url?: string;
  /** Aborts when the user for whom the JSON was fetched signs in or out. */
  #session?: AbortSignal;
  #unwatchSession?: () => void;

  constructor() {
    super();
    // To a framework that renders on these, an image's inside would look like the element's own.
    for (const type of ['lazy-load', 'lazy-error']) {
      this.addEventListener(type, (event) => {
        if (event.target !== this) event.stopImmediatePropagation();
      });
    }
  }

  /** The JSON from `src`, once loaded. */
  get data(): unknown {
    return this.#data;
  }

  override async load(): Promise<boolean> {
    if (this.isConnected) await this.updateComplete;
    if (this.visibility.state === 'empty') this.visibility.reset('waiting');
    return super.load();
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    if (!this.hasUpdated) {
      const placeholder = createElement('slot', { name: 'placeholder' }, this.#placeholder);
      this.renderRoot.append(placeholder, createElement('slot'));
      watchChildren(this);
    }
    const url = `${this.src ?? ''}`.trim();
    const { state } = this.visibility;
    const isUnstarted = state === 'empty' || state === 'waiting';
    if (url !== this.#url || (isUnstarted && (changed.has('when') || changed.has('eager')))) {
      this.#url = url;
      this.#restart();
    } else if (this.#session?.aborted) {
      this.#followReset(this.#session.reason);
    } else if (state === 'loaded') {
      if (changed.has('template')) this.#unstamp();
      this.#stamp();
    }
  }

  protected override attached(): void {
    super.attached();
    this.#awaitTrigger();
    this.#watchSession(this.#session);
  }

  protected override detached(): void {
    super.detached();
    this.#trigger?.abort();
    this.#unwatchSession?.();
  }

  protected override get url(): string {
    return this.#url ?? '';
  }

  protected override async download(options: LoadOptions): Promise<unknown> {
    // The parser may be in the middle of the template.
    if (!this.#url) return documentParsed();
    // Even eager content waits, as its request may need a policy's headers.
    await policiesReady(this);
    options.signal.throwIfAborted();
    const { priority } = this.visibility;
    const { session } = traffic;
    const { body } = await loadJson(new URL(this.#url, this.baseURI), { ...options, priority });
    // A reset leaves a body alone once its headers are in.
    session.throwIfAborted();
    return body;
  }

  protected override show(state: LoadState, outcome?: unknown): void {
    const hadFocus = this.matches(':focus-within');
    const isAnswered = this.#url && (state === 'loaded' || state === 'error');
    this.#watchSession(isAnswered ? traffic.session : undefined);
    if (state === 'loading') {
      this.#trigger?.abort();
      this.visibility.held = false;
    }
    if (state === 'loaded') {
      this.#data = outcome;
      this.#stamp();
    }
    super.show(state, outcome);
    // The button that was pressed is gone, and would take the keyboard's place with it.
    if (hadFocus && state === 'loaded') {
      this.querySelector<HTMLElement>(`:is(${FOCUSABLE}):not([slot], [slot] *)`)?.focus();
    }
  }

  protected override createErrorBox(): HTMLElement {
    const box = errorBox(this.#translator.node('contentFailed'));
    const hasOwnButton = this.querySelector(OWN_BUTTON);
    if (!hasOwnButton) box.append(' ', this.#createButton('retry'));
    return box;
  }

  #restart(): void {
    const awaitsReader = this.when === 'interaction' && !this.eager;
    this.#unstamp();
    this.#data = undefined;
    this.#placeholder.replaceChildren(awaitsReader ? this.#createButton('load') : '');
    this.visibility.held = this.when === 'idle';
    // Until the reader asks there is nothing to load, not even for printing.
    this.visibility.reset(awaitsReader ? 'empty' : 'waiting');
    if (this.isAttached) this.#awaitTrigger();
  }

  #followReset(reason: unknown): void {
    if (this.visibility.countReset()) return this.#restart();
    // Another `lazy-error` could bring another reset.
    if (this.visibility.state === 'error') return this.#watchSession(traffic.session);
    this.#restart();
    this.visibility.reset('error', reason);
  }

  #watchSession(session: AbortSignal | undefined): void {
    this.#unwatchSession?.();
    this.#session = session;
    this.#unwatchSession = session && onAbort(session, () => this.requestUpdate());
  }

  #awaitTrigger(): void {
    this.#trigger?.abort();
    const { state } = this.visibility;
    if (this.when === 'visible' || state === 'loading' || state === 'loaded') return;
    const { signal } = (this.#trigger = new AbortController());
    if (this.when === 'idle') return whenIdle(() => void this.visibility.demand(FAR), signal);
    this.addEventListener('click', () => void this.load(), { signal });
    // On the way down, the rest of the key's press would land on the new content.
    const onKeyUp = ({ key }: KeyboardEvent): void => {
      if (key === 'Enter' || key === ' ') void this.load();
    };
    this.addEventListener('keyup', onKeyUp, { signal });
  }

  #stamp(): void {
    if (this.#stamped) return;
    const template = findTemplate(this, this.template);
    this.#stamped = !!(template ?? this.template);
    if (template) {
      stamp(this, new Template(template, this, (text) => this.warn(text)).fragment(this.#data));
    } else if (this.template) {
      this.warn(invalid('template', 'the id of a <template>', this.template).message);
    }
  }

  #unstamp(): void {
    removeStamp(this);
    this.#stamped = false;
  }

  #createButton(action: 'load' | 'retry'): HTMLButtonElement {
    const label = this.#translator.node(action);
    const button = createElement('button', { part: 'button', type: 'button' }, label);
    button.addEventListener('click', () => void this.load());
    return button;
  }
}
