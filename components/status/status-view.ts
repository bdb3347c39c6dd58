import type { ResponseError } from '../../core/paging/load-json.js';
import { createElement } from '../dom/create-element.js';
import type { Translator } from '../messages/translator.js';

/** `more` means that there are further pages, none of which is being loaded. */
export type PagingState = 'idle' | 'loading' | 'more' | 'error' | 'empty' | 'end';

/** The states that CSS can select with `:state()`. */
export const CUSTOM_STATES = ['loading', 'more', 'error', 'empty', 'end'] as const;

/** The button's default text, by the name of the slot that replaces it. */
const LABELS = { retry: 'retry', more: 'loadMore', earlier: 'loadEarlier' } as const;

/** A place in the shadow root that shows some of the host's children, or else a default. */
export interface StatusSlot {
  readonly element: Element;
  /** Its content shows while there is no child to show. */
  readonly fallback: Element;
  show(children: readonly Element[]): void;
}

export interface StatusContent {
  state: PagingState;
  error: unknown;
  /** The button to show in the state `more`, if any. */
  offer: 'more' | 'earlier' | undefined;
  /** Gives the host's children for a slot. */
  slotted: (name: string) => Element[];
}

/** What stands where the next page would: loading, an error and Retry, "Load more", or the end. */
export class StatusView {
  readonly element: HTMLElement;
  readonly #translator: Translator;
  readonly #notice: StatusSlot;
  readonly #label: StatusSlot;
  readonly #button: HTMLButtonElement;
  #shown = '';

  constructor(translator: Translator, Slot: new () => StatusSlot, pressed: () => void) {
    this.#translator = translator;
    this.#notice = new Slot();
    this.#label = new Slot();
    this.#button = createElement('button', { part: 'button', hidden: '' }, this.#label.element);
    this.#button.addEventListener('click', pressed);
    const liveRegion = createElement('div', { role: 'status' }, this.#notice.element);
    this.element = createElement('div', { part: 'status' }, liveRegion, this.#button);
  }

  /** Returns whether anything changes. If so, `beforeChange` can still measure the old content. */
  show({ state, error, offer, slotted }: StatusContent, beforeChange?: () => void): boolean {
    const notices = state === 'more' ? [] : slotted(state);
    const hasOwnRetry = notices.some((own) => own.matches('button, :has(button)'));
    const action = state === 'error' ? !hasOwnRetry && 'retry' : state === 'more' && offer;
    const { status = 0, message: cause = '' } = Object(error) as Partial<ResponseError>;
    // The URL of a failed request means nothing to a reader.
    const message = status >= 400 ? `HTTP ${status}` : cause;
    const shown = [state, action, message].join();
    const hasChanged = shown !== this.#shown;
    if (hasChanged) beforeChange?.();
    this.#notice.show(notices);
    this.#label.show(action ? slotted(action) : []);
    if (!hasChanged) return false;

    this.#shown = shown;
    this.#notice.fallback.replaceChildren(...this.#defaultNotice(state, message));
    this.#label.fallback.replaceChildren(this.#translator.node(LABELS[action || 'more']));
    this.#button.hidden = !action;
    this.element.part.value = `status ${state}`;
    return true;
  }

  #defaultNotice(state: PagingState, message: string): Node[] {
    const translator = this.#translator;
    switch (state) {
      case 'loading':
        return [createElement('i', { part: 'spinner' }), translator.node('loading')];
      case 'error':
        return [
          translator.node('loadFailed'),
          createElement('small', { part: 'error-message' }, message),
        ];
      case 'empty':
      case 'end':
        return [translator.node(state)];
      default:
        return [];
    }
  }
}
