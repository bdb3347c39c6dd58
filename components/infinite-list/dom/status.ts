import type { ResponseError } from '../../../core/paging/load-json.js';
import { createElement } from '../../create-element.js';
import type { ListState } from '../types.js';

const slot = (name: string, ...fallback: (Node | string)[]): HTMLSlotElement =>
  createElement('slot', { name }, ...fallback);

/** What stands where the next page would: loading, an error and Retry, "Load more", or the end. */
export class Status {
  readonly #message = createElement('small', { part: 'error-message' });
  readonly #notices = [
    slot('loading', createElement('i', { part: 'spinner' }), 'Loading…'),
    slot('error', 'Could not load.', this.#message),
    slot('empty', 'Nothing to show.'),
    slot('end', 'No more items.'),
  ];
  readonly #labels = [slot('retry', 'Retry'), slot('more', 'Load more')];
  readonly #button = createElement('button', { part: 'button' }, ...this.#labels);
  readonly slots = [...this.#notices, ...this.#labels];
  readonly element = createElement(
    'div',
    { id: 'status', hidden: '' },
    createElement('div', { role: 'status' }, ...this.#notices),
    this.#button,
  );
  #shown = '';

  constructor(pressed: () => void) {
    this.#button.addEventListener('click', pressed);
  }

  /** Returns whether anything changed. */
  show(state: ListState, paged: boolean, manual: boolean, error: unknown): boolean {
    const [, errorSlot, , endSlot] = this.#notices;
    // Items that were all there from the start need no word on where they end.
    const silent = state === 'idle' || (state === 'end' && !paged && !endSlot!.assignedNodes()[0]);
    const hasOwnRetry = errorSlot!
      .assignedElements()
      .some((notice) => notice.matches('button') || notice.querySelector('button'));
    const action =
      state === 'error' ? !hasOwnRetry && 'retry' : manual && state === 'more' && state;
    const { status = 0, message: cause = '' } = Object(error) as Partial<ResponseError>;
    // The URL of a failed request means nothing to a reader.
    const message = status >= 400 ? `HTTP ${status}` : cause;

    const shown = [state, silent, action, message].join();
    if (shown === this.#shown) return false;
    this.#shown = shown;
    for (const part of this.slots) part.hidden = part.name !== state && part.name !== action;
    this.#button.hidden = !action;
    this.#message.textContent = message;
    this.element.hidden = silent;
    this.element.part.value = `status ${state}`;
    return true;
  }
}
