import type { ReactiveElement } from '@lit/reactive-element';
import { Translator } from '../messages/translator.js';
import { withPlaceholders, type Collection } from './data/collection.js';
import type { Feed, FeedChange } from './data/feed.js';
import type { Layout, LayoutContext } from './layout/layout.js';
import { layouts } from './layout/layouts.js';
import { Boxes } from './rendering/boxes.js';
import { LightChildren } from './rendering/light-children.js';
import { Rows } from './rendering/rows.js';
import { ListAria } from './rendering/list-aria.js';
import { ServerRows } from './rendering/server-rows.js';
import { showTotal } from './rendering/show-total.js';
import { Status } from './rendering/status.js';
import { demandOf } from './scrolling/demand.js';
import { ScrollController } from './scrolling/scroll-controller.js';
import type { ListSettings } from './settings.js';
import { supportedOptions, type ListOptions } from './supported-options.js';

const STATES = ['loading', 'more', 'error', 'empty', 'end'];

/**
 * How often one frame may correct a scroll. Its target can move once rendered, as under a new
 * heading.
 */
const MAX_SCROLL_ATTEMPTS = 3;

type Host<T> = ReactiveElement & ListSettings<T>;

export interface ViewListener {
  /** The entries or groups to render have changed. */
  entriesChanged: () => void;
  /** The user has pressed Retry or "Load more". */
  pressed: () => void;
  warn: (message: string) => void;
  setState: (name: string, on: boolean) => void;
}

/**
 * Renders a feed. Every change, whether to the data or to the scroll position, goes through
 * `#runLayout`: it updates the rows, advances any pending scroll, and loads the pages that are
 * needed.
 */
export class ListView<T> {
  readonly rows: Rows<T>;
  readonly scrolling: ScrollController<T>;
  readonly #host: Host<T>;
  readonly #feed: Feed<T>;
  readonly #listener: ViewListener;
  readonly #boxes = new Boxes();
  readonly #children: LightChildren;
  readonly #aria: ListAria;
  readonly #status: Status;
  #options!: ListOptions;
  #layout?: Layout<T>;
  /** Set while the list is in the document, and aborted to disconnect the layout. */
  #connection?: AbortController;
  #items: Collection<T>;
  /** Whether the server-rendered rows and total are still shown. They are until items arrive. */
  #isPrerendered = true;
  #isRunning = false;
  #awaitsFrame = false;

  constructor(host: Host<T>, feed: Feed<T>, listener: ViewListener) {
    const boxes = this.#boxes;
    this.#host = host;
    this.#feed = feed;
    this.#listener = listener;
    this.#items = feed.items;
    this.#children = new LightChildren(host, listener.warn, () => {
      this.#layout?.invalidate('rows');
      this.update();
    });
    this.#aria = new ListAria(host, boxes);
    this.rows = new Rows(host, boxes, this.#children, this.#aria, {
      entriesChanged: listener.entriesChanged,
      foundDuplicate: () =>
        listener.warn(`two items have the same ${host.itemKey}; set item-key to a unique one`),
    });
    this.#status = new Status(boxes, new Translator(host), () => {
      // The button is about to be hidden, which would send the focus back to the top of the page.
      this.focus();
      listener.pressed();
    });
    this.scrolling = new ScrollController(host, feed, this.rows, this.#runLayout);
    // The track takes the focus but is far longer than the screen, so the host draws the focus
    // ring.
    for (const type of ['focus', 'blur'])
      boxes.track.addEventListener(type, () =>
        listener.setState('focus-ring', type === 'focus' && boxes.track.matches(':focus-visible')),
      );
  }

  get element(): HTMLElement {
    return this.#boxes.frame;
  }

  /** Starts observing the DOM and the scroll position, until `signal` aborts. */
  connect(signal: AbortSignal): void {
    this.#connection = new AbortController();
    this.#layout?.connect(this.#connection.signal);
    this.#children.watch(signal);
    this.scrolling.connect(signal);
    signal.addEventListener('abort', () => {
      this.#connection?.abort();
      this.#connection = undefined;
    });
  }

  /** Applies the host's settings. Call it after `connect` and before the first `update`. */
  configure(): void {
    const { options, problems } = supportedOptions(this.#host);
    for (const problem of problems) this.#listener.warn(problem);
    const last = this.#layout && this.#options;
    const names = ['layout', 'horizontal', 'anchor', 'groupBy'] as const;
    this.#options = options;
    if (names.some((name) => options[name] !== last?.[name])) this.#replaceLayout();
    this.#layout!.setColumns(options.columns);
  }

  moved(): void {
    this.#layout?.invalidate('place');
  }

  feedChanged(change: FeedChange): void {
    if (change === 'state') return;
    const { total, items } = this.#feed;
    this.rows.itemsChanged(total ?? items.length, change === 'query');
    this.#layout?.invalidate(change);
    this.#isPrerendered &&= change !== 'query';
  }

  /** Loads the next page or, in a sparse list, the missing pages in view. */
  requestPage(): void {
    this.#loadPages(true);
  }

  focus(): void {
    this.#layout?.focus();
  }

  /** Shows the children that stand before the rows. */
  showHeader(slotted = this.#children.others()): void {
    this.#boxes.header.show(slotted(''));
  }

  /** Brings everything up to date with the feed and the host's children. */
  update(): void {
    const [host, feed, layout] = [this.#host, this.#feed, this.#layout];
    if (!layout) return;
    const { state, items, total } = feed;
    const { anchor, manual } = this.#options;
    const slotted = this.#children.others();
    this.showHeader(slotted);
    if (this.#children.findTemplates(host.template)) layout.invalidate('items');
    this.#items = this.#serverRows() ?? withPlaceholders(items, this.#placeholderCount);
    const unloaded = anchor === 'end' && total ? total - items.length : 0;
    this.#aria.describeList(host.label, state === 'loading', total, unloaded);
    layout.invalidate('rows');

    // Add the rows before the status shrinks. Otherwise the browser would briefly scroll back.
    this.#runLayout();
    for (const name of STATES) this.#listener.setState(name, name === feed.state);
    this.#listener.setState('stale', feed.isStale);
    this.#listener.setState('blank', !this.#items.length);
    if (this.#status.show(feed, manual, slotted) && anchor === 'end') {
      layout.rebase();
      this.#runLayout();
    }
    this.#coverFailure();
    if (host.id && !this.#isPrerendered) showTotal(host, total, this.#listener.warn);
  }

  readonly #runLayout = (): void => {
    const layout = this.#layout!;
    // A `range-change` listener may call back into the list during a layout.
    if (this.#isRunning) return this.#runLayoutNextFrame();
    if (!this.#connection || !this.#host.isConnected) return;
    this.#isRunning = true;
    try {
      layout.update(this.#items);
      for (let attempts = 0; this.scrolling.advance(); attempts++) {
        layout.update(this.#items);
        if (attempts === MAX_SCROLL_ATTEMPTS) return this.#runLayoutNextFrame();
      }
    } finally {
      this.#isRunning = false;
    }
    this.scrolling.recordPlace();
    this.#coverFailure();
    this.#loadPages(false);
  };

  readonly #runLayoutNextFrame = (): void => {
    if (this.#awaitsFrame) return;
    this.#awaitsFrame = true;
    requestAnimationFrame(() => {
      this.#awaitsFrame = false;
      this.#runLayout();
    });
  };

  /** Has the feed load what is near the viewport. `wantsMore` asks for the next page regardless. */
  #loadPages(wantsMore: boolean): void {
    const [feed, layout] = [this.#feed, this.#layout];
    if (!feed.isPaged || !layout) return;
    const demand = demandOf(layout, feed, this.#options);
    feed.load({
      ...demand,
      wantsMore: wantsMore || demand.wantsMore,
      reach: this.scrolling.reach,
      focused: this.rows.focused?.index,
    });
  }

  #replaceLayout(): void {
    const [options, rows, boxes] = [this.#options, this.rows, this.#boxes];
    const place = this.#layout?.place;
    const context: LayoutContext<T> = {
      host: this.#host,
      options,
      boxes,
      rows,
      headers: () => boxes.header.children,
      update: this.#runLayout,
      updateSoon: this.#runLayoutNextFrame,
      setState: this.#listener.setState,
      userInteracted: () => this.scrolling.cancel(),
    };
    this.#connection?.abort();
    this.#connection = new AbortController();
    boxes.prepare(options);
    rows.groupBy(options.groupBy);
    this.#status.arrange(options);
    this.#layout = layouts[options.layout](context, () => rows.breaksIn(this.#items));
    this.#layout.connect(this.#connection.signal);
    this.#layout.invalidate('items');
    this.scrolling.setLayout(this.#layout, place?.index);
  }

  /** The server-rendered rows, if there are any and they should still be shown. */
  #serverRows(): ServerRows | undefined {
    // A page that is restored from its HTML may have the rows of a user who has since signed out.
    const { status } = Object(this.#feed.failure?.error) as { status?: number };
    this.#isPrerendered &&= !this.#feed.hasItems && status !== 401 && status !== 403;
    const rows = this.#isPrerendered && new ServerRows(this.#children.externalKeys());
    return rows && rows.length ? rows : undefined;
  }

  get #placeholderCount(): number {
    if (!this.#children.has('placeholder')) return 0;
    if (this.#options.anchor === 'start') return this.#feed.expectedCount;
    this.#listener.warn('a placeholder is not supported with anchor="end", and is ignored');
    return 0;
  }

  /** Shows the error and Retry over the placeholders of a page that has failed. */
  #coverFailure(): void {
    const [start = 0, end = 0] = this.#feed.failure?.range ?? [];
    const hasRows = start < end && end <= this.#items.length && !this.#feed.isStale;
    this.#status.cover(hasRows ? this.#layout!.areaOf([start, end]) : undefined);
  }
}
