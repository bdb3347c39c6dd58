import type { ReactiveElement } from '@lit/reactive-element';
import { createElement } from '../../dom/create-element.js';
import { fill } from '../../messages/fill.js';
import { Translator } from '../../messages/translator.js';
import { StatusView } from '../../status/status-view.js';
import { DIRECTIONS, type Direction, type Page, type Selectors } from '../page.js';
import type { Series } from '../series.js';
import { EndWatcher } from './end-watcher.js';
import { focusItem, Items } from './items.js';
import { Links } from './links.js';
import { NamedSlot } from './named-slot.js';
import { isScrolledPast, keepInPlace, scrollBackTo } from './scroll.js';

type Host = ReactiveElement & Selectors & { manual: boolean };

/** Shows a series in the host's own markup, and asks for the pages that the reader wants. */
export class PagesView {
  readonly items: Items;
  readonly #host: Host;
  readonly #series: Series;
  readonly #translator: Translator;
  readonly #links: Record<Direction, Links>;
  readonly #status: Record<Direction, StatusView>;
  readonly #content = createElement('slot');
  readonly #announcer = createElement('div', { id: 'announcer', 'aria-live': 'polite' });
  #end?: EndWatcher;
  #isAsServed = true;
  /** What was last shown above the items. */
  #top = 'idle,,';
  /** The link or status from which the reader asked for a page. The focus moves on from there. */
  #pressed: Partial<Record<Direction, Element>> = {};

  constructor(host: Host, series: Series) {
    this.#host = host;
    this.#series = series;
    this.#translator = new Translator(host);
    this.items = new Items(host);
    this.#links = { next: new Links(host, 'next'), prev: new Links(host, 'prev') };
    this.#status = { next: this.#createStatus('next'), prev: this.#createStatus('prev') };
  }

  /** The content of the shadow root. */
  createNodes(): Node[] {
    const { prev, next } = this.#status;
    return [prev.element, this.#content, next.element, this.#announcer];
  }

  /** Works until `signal` aborts. */
  connect(signal: AbortSignal): void {
    // A link may be outside the host, and the page's own listeners come first.
    this.#host.getRootNode().addEventListener('click', this.#onClick, { signal });
    this.#end = new EndWatcher(this.#host, this.items, () => this.#loadIfNear(), signal);
  }

  /** Takes over the links of the page that the browser opened. */
  adopt(page: Page): void {
    for (const direction of DIRECTIONS) this.#links[direction].adopt(page);
    this.#end?.restart();
  }

  /** Shows a fetched page at one end or, without a direction, in place of the others. */
  show(page: Page, direction?: Direction): void {
    if (direction) {
      // With no item in view, the browser would hold on to the link, and scroll past the new items.
      const mustHold = (item: Element): boolean =>
        direction === 'prev' || (isScrolledPast(item) && !this.#isInFooter);
      this.items.add(page, direction, mustHold);
    } else {
      this.items.replace(page);
      this.#links.next.borrow(page);
      this.#copyOutputs(page);
      scrollBackTo(this.#host);
    }
    this.#isAsServed = false;
    this.#moveFocus(page, direction ?? 'next');
    const count = String(page.items.length);
    this.#announcer.replaceChildren(
      page.items.length ? fill(this.#translator.texts.itemsLoaded, { count }) : '',
    );
    this.#end?.restart();
  }

  /** Takes away the items, and what was said about them. */
  clear(): void {
    this.items.clear();
    this.#copyOutputs();
  }

  /** Brings the links and the status up to date with the series. */
  update(): void {
    const series = this.#series;
    const top = [series.stateAt('prev'), series.edges.prev.url, this.#offerAt('prev')].join();
    // The status above the items must not move them as it comes and goes.
    keepInPlace(top === this.#top ? undefined : this.items.all[0], () => this.#updateEdge('prev'));
    this.#top = top;
    this.#updateEdge('next');
    this.#content.classList.toggle('stale', series.isStale);
    this.#loadIfNear();
  }

  #updateEdge(direction: Direction): void {
    const series = this.#series;
    const { url, error } = series.edges[direction];
    if (!series.isStale) this.#links[direction].pointAt(url);

    // Each slot can be shown in only one place, so those of the states are for the end.
    const slotted = (name: string): Element[] =>
      direction === 'next' || name === 'earlier' ? this.#slotted(name) : [];
    let state = series.stateAt(direction);
    // A page that is complete as the server sent it needs no word on where it ends.
    if (this.#isAsServed && /end|empty/.test(state) && !slotted(state).length) state = 'idle';
    const offer = this.#offerAt(direction);
    const status = this.#status[direction];
    status.show({ state, error, offer, slotted });
    status.element.classList.toggle('silent', state === 'idle' || (state === 'more' && !offer));
  }

  /** The tag's own button, for an end at which the page has no link that would do. */
  #offerAt(direction: Direction): 'more' | 'earlier' | undefined {
    if (this.#series.stateAt(direction) !== 'more') return undefined;
    const links = this.#links[direction];
    if (direction === 'next')
      return this.#host.manual && (this.#slotted('more').length || !links.shown.length)
        ? 'more'
        : undefined;
    // A link below the items moves away with each page that loads.
    const first = this.items.all[0] ?? this.#host;
    const isAbove = (link: Element): boolean =>
      !!(first.compareDocumentPosition(link) & Node.DOCUMENT_POSITION_PRECEDING);
    return links.shown.some(isAbove) ? undefined : 'earlier';
  }

  #slotted(name: string): Element[] {
    return [...this.#host.querySelectorAll(`:scope > [slot=${name}]`)];
  }

  #createStatus(direction: Direction): StatusView {
    const status = new StatusView(new Translator(this.#host), NamedSlot, () => {
      // The button is about to go, and the focus would fall to the top of the page.
      status.element.tabIndex = -1;
      status.element.focus({ preventScroll: true });
      this.#press(direction, status.element);
    });
    status.element.className = 'silent';
    return status;
  }

  readonly #onClick = (event: Event): void => {
    for (const direction of DIRECTIONS) {
      const link = this.#links[direction].followedBy(event as MouseEvent);
      // After an error, the link is the reader's way to that page.
      if (!link || this.#series.edges[direction].error) continue;
      event.preventDefault();
      this.#press(direction, link);
    }
  };

  #press(direction: Direction, control: Element): void {
    this.#pressed[direction] = control;
    void this.#series.load(direction);
  }

  /** Unless the reader has gone on to something else, the focus goes to the nearest new item. */
  #moveFocus({ items }: Page, direction: Direction): void {
    const control = this.#pressed[direction];
    const item = items.at(direction === 'next' ? 0 : -1);
    this.#pressed[direction] = undefined;
    if (!control || !item) return;
    // Safari does not focus a link that is clicked.
    const isNowhere = document.activeElement === document.body;
    if (!isNowhere && (control.getRootNode() as Document).activeElement !== control) return;
    const focused = focusItem(item);
    // A reader at the keyboard must see the focus. Earlier pages promise not to move the view.
    if (direction === 'next' && focused.matches(':focus-visible'))
      focused.scrollIntoView({ block: 'nearest' });
  }

  /** A search changes what the server writes in an `<output for>`, such as the number of results. */
  #copyOutputs(page?: Page): void {
    const selector = `output[for~="${CSS.escape(this.#host.id)}"]`;
    const fetched = page?.container.ownerDocument.querySelectorAll(selector);
    (this.#host.getRootNode() as ParentNode).querySelectorAll(selector).forEach((output, n) => {
      output.textContent = fetched?.[n]?.textContent ?? '';
    });
  }

  /** Whether the reader has scrolled past the items and the link. More items would be in the way. */
  get #isInFooter(): boolean {
    const parts = [this.#host, ...this.#links.next.shown];
    return parts.every((part) => part.getBoundingClientRect().bottom < 0);
  }

  #loadIfNear(): void {
    const mayLoad = !this.#host.manual && this.#series.stateAt('next') === 'more';
    if (mayLoad && this.#end?.isNear && !this.#isInFooter) void this.#series.load('next');
  }
}
