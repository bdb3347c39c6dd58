import { createElement } from '../../dom/create-element.js';
import type { Translator } from '../../messages/translator.js';
import { ChildSlots } from '../../status/child-slots.js';
import { StatusView } from '../../status/status-view.js';
import type { Feed } from '../data/feed.js';
import type { ListOptions } from '../supported-options.js';
import type { ListState } from '../types.js';
import type { Boxes } from './boxes.js';
import type { Slotted } from './light-children.js';

/** Places a list's status: after the rows, before them, or over those of a page that has failed. */
export class Status {
  readonly #boxes: Boxes;
  readonly #view: StatusView;
  /** These two have boxes only while the status covers the rows of a page that has failed. */
  readonly #area = createElement('div');
  readonly #holder = createElement('div', { id: 'holder' }, this.#area);
  #options!: ListOptions;
  #count = 0;

  constructor(boxes: Boxes, translator: Translator, pressed: () => void) {
    this.#boxes = boxes;
    this.#view = new StatusView(translator, ChildSlots, pressed);
    this.#view.element.id = 'status';
    this.#area.append(this.#view.element);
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
    const box = this.#view.element;
    const count = feed.items.length;
    const hasSameRows = count === this.#count;
    const isReleased = !hasSameRows && box.style.length > 0;
    if (isReleased) box.style.cssText = '';
    this.#count = count;

    const hasChanged = this.#view.show(
      { state, error: feed.failure?.error, offer: manual ? 'more' : undefined, slotted },
      () => count && hasSameRows && this.#holdSize(),
    );
    if (hasChanged) box.hidden = this.#holder.hidden = state === 'idle';
    return hasChanged || isReleased;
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
   * would otherwise be pulled back, as an error gives way to "Loading…".
   */
  #holdSize(): void {
    if (this.#holder.className) return;
    const box = this.#view.element;
    box.style.cssText = this.#options.horizontal
      ? `min-width:${box.offsetWidth}px`
      : `min-height:${box.offsetHeight}px`;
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
