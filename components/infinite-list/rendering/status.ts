import type { ResponseError } from '../../../core/paging/load-json.js';
import { createElement } from '../../dom/create-element.js';
import type { Translator } from '../../messages/translator.js';
import type { Feed } from '../data/feed.js';
import type { ListOptions } from '../supported-options.js';
import type { ListState } from '../types.js';
import type { Boxes } from './boxes.js';
import { ChildSlots } from './child-slots.js';
import type { Slotted } from './light-children.js';

/** What stands where the next page would: loading, an error and Retry, "Load more", or the end. */
export class Status {
  readonly #boxes: Boxes;
  readonly #translator: Translator;
  readonly #notice = new ChildSlots();
  readonly #label = new ChildSlots();
  readonly #button = createElement('button', { part: 'button' }, this.#label.element);
  readonly #box = createElement(
    'div',
    { id: 'status' },
    createElement('div', { role: 'status' }, this.#notice.element),
    this.#button,
  );
  /** These two have boxes only while the status covers the rows of a page that has failed. */
  readonly #area = createElement('div', {}, this.#box);
  readonly #holder = createElement('div', { id: 'holder' }, this.#area);
  #options!: ListOptions;
  #shown = 'idle';
  #count = 0;

  constructor(boxes: Boxes, translator: Translator, pressed: () => void) {
    this.#boxes = boxes;
    this.#translator = translator;
    this.#button.addEventListener('click', pressed);
  }

  arrange(options: ListOptions): void {
    this.#options = options;
    if (this.#holder.parentNode) this.#insert();
  }

  /** The host's children may replace each text. Returns whether anything changed. */
  show(feed: Feed<unknown>, manual: boolean, slotted: Slotted): boolean {
    const state = stateToShow(feed, slotted);
    // It joins the document when there is first something to say.
    if (state === 'idle' && !this.#holder.parentNode) return false;
    if (!this.#holder.parentNode) this.#insert();
    const notices = state === 'more' ? [] : slotted(state);
    const hasOwnRetry = notices.some((own) => own.matches('button, :has(button)'));
    const action =
      state === 'error' ? !hasOwnRetry && 'retry' : manual && state === 'more' && state;
    const { status = 0, message: cause = '' } = Object(
      feed.failure?.error,
    ) as Partial<ResponseError>;
    // The URL of a failed request means nothing to a reader.
    const message = status >= 400 ? `HTTP ${status}` : cause;
    const shown = [state, action, message].join();
    const hasChanged = shown !== this.#shown;
    const isResized = this.#holdSize(feed.items.length, hasChanged);
    this.#notice.show(notices);
    this.#label.show(action ? slotted(action) : []);
    if (!hasChanged) return isResized;

    this.#shown = shown;
    this.#notice.fallback.replaceChildren(...defaultNotice(state, message, this.#translator));
    this.#label.fallback.replaceChildren(
      this.#translator.node(action === 'retry' ? 'retry' : 'loadMore'),
    );
    this.#button.hidden = !action;
    this.#box.hidden = this.#holder.hidden = state === 'idle';
    this.#box.part.value = `status ${state}`;
    return true;
  }

  /** Puts the status over an area of the rows or, without one, back after them. */
  cover(area: [fromEnd: number, length: number] | undefined): void {
    if (!area && !this.#holder.className) return;
    const axis = this.#options.horizontal ? 'inline' : 'block';
    this.#holder.className = area ? 'covering' : '';
    this.#area.style.cssText = area
      ? `inset-${axis}-end:${area[0]}px;${axis}-size:${area[1]}px`
      : '';
  }

  #insert(): void {
    if (this.#options.anchor === 'end') this.#boxes.track.before(this.#holder);
    else this.#boxes.frame.append(this.#holder);
  }

  /**
   * Keeps the box from shrinking until there are other rows. A reader at the end of the scroller
   * would otherwise be pulled back, as an error gives way to "Loading…". True if it has let go.
   */
  #holdSize(count: number, isChanging: boolean): boolean {
    const box = this.#box;
    const { style } = box;
    const isReleased = count !== this.#count && style.length > 0;
    if (isReleased) style.cssText = '';
    else if (isChanging && count && count === this.#count && !this.#holder.className) {
      const { horizontal } = this.#options;
      style.cssText = horizontal
        ? `min-width:${box.offsetWidth}px`
        : `min-height:${box.offsetHeight}px`;
    }
    this.#count = count;
    return isReleased;
  }
}

function stateToShow(
  { state, items, isPaged, isStale }: Feed<unknown>,
  slotted: Slotted,
): ListState {
  // A sparse list shows what is loading in its place, and has its end from the start.
  const isSpanned = items.isSparse && items.length > 0 && !isStale && state !== 'error';
  if (!isSpanned && (isPaged || state !== 'end')) return state;
  // Items that were all there from the start need no word on where they end.
  return slotted('end').length ? 'end' : 'idle';
}

function defaultNotice(state: ListState, message: string, translator: Translator): Node[] {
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
