import type { ItemStore } from '../data/item-store.js';
import { Geometry, type Goal } from '../geometry/geometry.js';
import { RowWindow } from '../geometry/row-window.js';
import type { ListEntry } from '../types.js';
import { Cells } from './cells.js';
import { Gesture } from './gesture.js';
import { Scroller } from './scroller.js';
import { Track, type Columns } from './track.js';

/** Rounds of rendering and measuring in one frame. Rows far smaller than guessed take several. */
const MAX_PASSES = 12;

/** What the driver needs from its element. */
export interface DriverClient<T> {
  host: HTMLElement & { horizontal: boolean; columns: Columns };
  store(): ItemStore<T>;
  /** The entries need rows. With `edited`, the item of one that has a row may have changed. */
  render(entries: readonly ListEntry<T>[], edited: boolean): void;
  /** The rows that have arrived are in their cells. Unless `all`, only new ones are news. */
  filled(all: boolean): void;
  updated(): void;
  /** The reader has touched, clicked, turned the wheel or pressed a key in the scroller. */
  interrupted(): void;
}

/** Keeps the DOM in step with the geometry: reads the scroller, then renders, measures and places. */
export class Driver<T> {
  readonly geometry = new Geometry();
  readonly window = new RowWindow<T>(this.geometry);
  readonly track = new Track();
  readonly cells: Cells;
  scroller?: Scroller;
  gesture?: Gesture;
  /** Whether the list has no box, or a new one whose scroll position says nothing. */
  adrift = true;

  readonly #client: DriverClient<T>;
  #listening?: AbortController;
  #scale = 1;
  #awaitsFrame = false;
  #connected = false;
  #busy = false;
  /** What has happened since the last update. */
  #due = { survey: true, items: false, query: false, rows: false, write: false };
  #replaced = false;
  #boxes = '';

  constructor(client: DriverClient<T>) {
    this.#client = client;
    this.cells = new Cells(client.host, this.track.rows, this.geometry);
  }

  /** Notes a change for the next `update`: to the styles, the items, their query, or the children. */
  invalidate(what: 'survey' | 'items' | 'query' | 'rows'): void {
    this.#due[what] = true;
  }

  /** Goes to a goal in the next `update`, whatever the reader is doing. */
  aim(goal: Goal): void {
    this.geometry.aim(goal);
    this.#due.write = true;
  }

  /** The very start or end: of the scroller if it is the list itself, or else of the rows. */
  edge(end: boolean): Goal {
    const { geometry, track } = this;
    const scroller = this.scroller!;
    const own = this.#isOwnScroller;
    const [before, after] = own ? scroller.surroundings(track.extent) : scroller.insets([]);
    const last = geometry.follows ? Infinity : geometry.count - 1;
    return end ? { index: last, align: 1, inset: after } : { index: 0, align: 0, inset: -before };
  }

  get #isOwnScroller(): boolean {
    return this.scroller!.element === this.#client.host;
  }

  /** Works until `signal` aborts. The reader's place is kept for another time. */
  connect(signal: AbortSignal): void {
    this.#connected = true;
    signal.addEventListener('abort', () => {
      this.#listening?.abort();
      this.#connected = false;
      this.scroller = undefined;
      this.adrift = this.#due.survey = true;
    });
  }

  /** Keeps the rows where they were on screen, although the track has just been moved. */
  rebase(): void {
    const view = !this.adrift && this.scroller!.read(this.track.extent);
    if (view) this.geometry.position = view.position;
    this.update();
  }

  readonly update = (): void => {
    // A listener for the entries may call back into the list.
    if (this.#busy) return this.#updateSoon();
    if (!this.#connected || !this.#client.host.isConnected) return;
    this.#busy = true;
    try {
      if (this.#due.survey) this.#survey();
      const step = this.#read();
      if (!this.adrift) this.#converge(step);
    } finally {
      this.#busy = false;
    }
    this.#client.updated();
  };

  #updateSoon(): void {
    if (this.#awaitsFrame) return;
    this.#awaitsFrame = true;
    requestAnimationFrame(() => {
      this.#awaitsFrame = false;
      this.update();
    });
  }

  /** Reads what the styles decide: the scroller, the columns and the gap. */
  #survey(): void {
    const { host } = this.#client;
    const { geometry, track } = this;
    if (host.horizontal !== track.horizontal) {
      if (geometry.offset > 0) this.aim({ ...geometry.place, inset: 0 });
      geometry.sizes.clear();
      this.adrift = true;
    }
    const visible = host.getClientRects().length > 0;
    const layout = track.arrange(host.horizontal, host.columns);
    if (visible) geometry.arrange(...layout);
    const scroller = new Scroller(track.element, host.horizontal);
    if (scroller.target !== this.scroller?.target) this.#listen(scroller);
    this.scroller = scroller;
    this.#boxes = this.#describeBoxes();
    this.#due.survey = !visible;
    this.#due.rows = true;
  }

  #listen({ target, element }: Scroller): void {
    const client = this.#client;
    this.#listening?.abort();
    const { signal } = (this.#listening = new AbortController());
    this.adrift = true;
    this.gesture = new Gesture(target, signal, {
      update: this.update,
      isUrgent: () => this.geometry.isNearEdge && !this.geometry.isAtRest,
      interrupted: () => client.interrupted(),
    });
    this.track.element.tabIndex = element === client.host ? 0 : -1;

    const resizes = new ResizeObserver((records) => this.#resized(records));
    resizes.observe(client.host);
    this.cells.reportTo(resizes);
    if (element) resizes.observe(element);
    else addEventListener('resize', () => this.#resized([]), { signal });

    // The list can be moved across its scroller by what comes before it, with no event to say so.
    const gaps = new IntersectionObserver(this.update);
    for (const box of [this.track.element, this.track.rows, ...this.track.edges]) gaps.observe(box);
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      gaps.disconnect();
    });
  }

  #describeBoxes(): string {
    const { host } = this.#client;
    const box = this.scroller?.element ?? document.documentElement;
    return [host.clientWidth, host.clientHeight, box.clientWidth, box.clientHeight].join();
  }

  /**
   * To resize anything here would be a ResizeObserver loop error. So the rows are only slid to keep
   * the view still in this frame, and the rest waits for the next.
   */
  #resized(records: ResizeObserverEntry[]): void {
    const { geometry, track } = this;
    const known = ({ target, contentRect }: ResizeObserverEntry): boolean =>
      this.cells.agrees(target, track.horizontal ? contentRect.width : contentRect.height);
    if (records.length && records.every(known)) return;
    const reshaped = this.#boxes !== this.#describeBoxes();
    this.#due.survey ||= reshaped;
    if (this.adrift) return this.#updateSoon();
    const { position } = geometry;
    this.#read();
    const changed = !this.adrift && this.#measure(true);
    if (!this.adrift) this.#draw();
    if (reshaped || changed || position !== geometry.position) this.#updateSoon();
  }

  /** Tells the geometry where the scroller is, and returns the step that it took. */
  #read(): number {
    const { geometry } = this;
    const view = this.scroller!.read(this.track.extent);
    const { adrift } = this;
    this.adrift = !view;
    if (!view) return 0;
    this.#scale = view.scale;
    if (adrift) {
      geometry.position = view.position;
      if (geometry.offset > 0) this.#due.write = true;
      else geometry.offset = view.position;
    }
    const moved = view.position !== geometry.position;
    const step = geometry.scrolled(view.position, view.size, !!this.gesture!.input);
    if (moved) this.gesture!.moved(step);
    return step;
  }

  #converge(step: number): void {
    const { geometry, cells } = this;
    const gesture = this.gesture!;
    const due = this.#due;
    const { count } = geometry;
    this.#due = { survey: false, items: false, query: false, rows: false, write: false };
    let focused = cells.entryOf(this.#activeElement)?.index;
    if (due.items) focused = this.#followItems(due.query);
    if (due.items && geometry.count && (due.query || !count))
      due.write = this.#begin() || due.write;

    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const renders = this.window.cover(step, gesture.moving && !due.write) || due.items;
      if (renders) this.#render(focused, due.items);
      if (renders || due.rows) {
        const all = due.items || due.rows;
        due.items = due.rows = false;
        cells.fill(this.#replaced);
        this.#client.filled(all);
        geometry.stretchExtent();
        this.#draw();
        this.#measure(all);
      } else if ((due.write || gesture.allowsWrite(geometry.isNearEdge)) && !geometry.isAtRest) {
        this.#settle();
      } else {
        if (gesture.moving || gesture.input) geometry.stretchExtent();
        this.#draw();
        if ((geometry.goal || geometry.follows) && geometry.count && cells.complete)
          geometry.release();
        return;
      }
    }
    this.#draw();
    this.#updateSoon();
  }

  get #activeElement(): Element | null {
    return (this.#client.host.getRootNode() as Document).activeElement;
  }

  /** Takes in a change to the items, and returns where the focused one is now. */
  #followItems(restarted: boolean): number | undefined {
    const { offset, total } = this.geometry;
    const store = this.#client.store();
    const focused = this.cells.entryOf(this.#activeElement) as ListEntry<T> | undefined;
    // In a page, a reader above or below the list is looking at something else.
    const inside = this.#isOwnScroller || (offset >= 0 && offset < total);
    this.#replaced = !this.window.follow(store, inside && !restarted);
    return focused && store.locate([focused]).get(focused);
  }

  /** Goes to where a new list is read from. False if the reader has not scrolled into this one. */
  #begin(): boolean {
    const { geometry } = this;
    const moves = geometry.follows || geometry.offset > 0;
    if (moves) geometry.aim(this.edge(geometry.follows));
    return moves;
  }

  #render(focused: number | undefined, edited: boolean): void {
    const { window, cells } = this;
    const active = this.#activeElement as HTMLElement;
    window.build(this.#client.store(), focused);
    cells.parked = window.parked;
    cells.show(window.entries);
    this.#client.render(window.entries, edited);
    if (cells.complete) this.#replaced = false;
    // A row that changes places with others is taken out of the document for a moment.
    if (focused !== undefined && this.#activeElement !== active)
      active.focus({ preventScroll: true });
  }

  #measure(all: boolean): boolean {
    return this.geometry.measure(this.cells.measure(this.track.horizontal, this.#scale, all));
  }

  #draw(): void {
    this.track.draw(this.geometry, this.window.start);
    this.cells.place(this.track.horizontal, this.track.rowsStart);
  }

  /** Trades the shift for a scroll position, so that the scrollbar is true and nothing moves. */
  #settle(): void {
    const { geometry, track } = this;
    const scroller = this.scroller!;
    const { goal, offset, position: at } = geometry;
    // A reader above or below the list is looking at something else, which must not be scrolled.
    const outside = !goal && (Math.max(offset, at) <= 0 || at > track.extent);
    const wanted = geometry.rest();
    this.#draw();
    const position = (): number => scroller.read(track.extent)?.position ?? wanted;
    const distance = wanted - position();
    if (!outside && Math.abs(distance) >= 0.5) scroller.scrollBy(distance);
    geometry.landed(position());
  }
}
