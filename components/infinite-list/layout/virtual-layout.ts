import type { Collection } from '../data/collection.js';
import { Geometry, type ScrollTarget } from '../geometry/geometry.js';
import type { Placement } from '../geometry/placement.js';
import { RowWindow } from '../geometry/row-window.js';
import { ServerRows } from '../rendering/server-rows.js';
import type { Gesture } from '../scrolling/gesture.js';
import { Viewport } from '../scrolling/viewport.js';
import type { Columns, Range } from '../types.js';
import { GapMarkers } from './gap-markers.js';
import type { Change, Layout, LayoutContext } from './layout.js';
import { RowMeasurer } from './row-measurer.js';
import { ScrollSync } from './scroll-sync.js';
import { Track } from './track.js';

/** Rounds of rendering and measuring in one frame. Rows far smaller than guessed take several. */
const MAX_PASSES = 12;

/**
 * Keeps only the rows near the viewport in the document, at the places that a `Placement` gives
 * them. Each update reads the scroller, and then renders, measures and draws.
 */
export class VirtualLayout<T> implements Layout<T> {
  readonly #context: LayoutContext<T>;
  readonly #geometry: Geometry;
  readonly #window: RowWindow;
  readonly #viewport: Viewport;
  readonly #scroll: ScrollSync;
  readonly #track: Track;
  readonly #measurer: RowMeasurer;
  readonly #gaps: GapMarkers;
  readonly #changes = new Set<Change>();
  #columns: Columns = 1;
  #snaps = false;
  #hasServerRows = false;

  constructor(context: LayoutContext<T>, placement: Placement) {
    const { host, boxes, options, update, userInteracted } = context;
    const { horizontal } = options;
    const geometry = (this.#geometry = new Geometry(placement, options.anchor === 'end'));
    this.#context = context;
    this.#window = new RowWindow(geometry);
    this.#viewport = new Viewport(host, horizontal, {
      update,
      userInteracted,
      resized: () => this.#resized(false),
      needsSyncNow: () => geometry.isNearEdge && !geometry.isSynced,
    });
    this.#scroll = new ScrollSync(this.#viewport, boxes.track, geometry);
    this.#track = new Track(boxes, geometry, horizontal);
    this.#measurer = new RowMeasurer(geometry, horizontal, () => this.#resized(true));
    this.#gaps = new GapMarkers(boxes.overlay, this.#track, update);
  }

  get isShown(): boolean {
    return this.#scroll.isTracking;
  }

  get isSettled(): boolean {
    const { rows } = this.#context;
    return rows.isComplete && this.#measurer.hasMeasured(rows.cells.inGrid);
  }

  get gesture(): Gesture {
    return this.#viewport.gesture;
  }

  get viewport(): number {
    return this.#geometry.viewport;
  }

  get place(): ScrollTarget | undefined {
    const { sticksToEnd, isStuckToEnd, offset, place } = this.#geometry;
    return (sticksToEnd ? isStuckToEnd : offset <= 0) ? undefined : place;
  }

  get remaining(): number {
    return this.#geometry.total - this.#geometry.offset;
  }

  connect(signal: AbortSignal): void {
    this.invalidate('styles');
    signal.addEventListener('abort', () => {
      this.#viewport.release();
      this.#scroll.stopTracking();
      this.#measurer.reset();
      this.#gaps.remove();
    });
  }

  setColumns(columns: Columns): void {
    if (columns !== this.#columns) this.invalidate('styles');
    this.#columns = columns;
  }

  invalidate(change: Change): void {
    if (change === 'place') this.#scroll.stopTracking();
    this.#changes.add(change === 'place' ? 'styles' : change);
  }

  update(items: Collection<T>): void {
    const changes = this.#changes;
    if (items instanceof ServerRows) return this.#showServerRows(items);
    if (this.#hasServerRows) this.#leaveServerRows();
    // Reading the scroller forces a layout, which then serves to measure a framework's new rows.
    if (changes.has('rows') || changes.has('styles')) this.#slotRows();
    if (changes.has('styles')) this.#readStyles();
    const step = this.#scroll.read();
    if (this.isShown) this.#layOut(items, step);
    // A hidden list is updated a frame after it shows again, which rows that are gone must not see.
    else if (!items.length || changes.has('query')) this.#context.rows.show(items, [0, 0], true);
  }

  range(margin = 0): Range {
    const usableMargin = this.#geometry.placement.isUnmeasured ? 0 : margin;
    return this.#geometry.range(usableMargin, usableMargin);
  }

  spanOf(index: number): [number, number] {
    return [-this.#geometry.placeOf(index).inset, this.#geometry.placement.sizeOf(index)];
  }

  insets(index: number): [number, number] {
    const { placement } = this.#geometry;
    const [start, end] = this.#barInsets();
    const heading = this.#context.rows.cells.headingOf(index);
    // A group's first line has the heading in it.
    const isInLine =
      heading?.run!.isBeginning &&
      placement.startOf(heading.run.start) === placement.startOf(index);
    return [start + (heading && !isInLine ? heading.slotElement.offsetHeight : 0), end];
  }

  edge(end: boolean): ScrollTarget {
    const { sticksToEnd, placement } = this.#geometry;
    const [before, after] = this.#viewport.isListScroller
      ? this.#viewport.scroller.surroundings(this.#context.boxes.track)
      : this.#barInsets();
    if (!end) return { index: 0, align: 0, inset: -before };
    // In a masonry layout, another item than the last may reach farthest.
    const last = Math.max(0, placement.count - 1);
    const beyond = placement.total - placement.startOf(last) - placement.sizeOf(last);
    return { index: sticksToEnd ? Infinity : last, align: 1, inset: after + Math.max(0, beyond) };
  }

  aim(target: ScrollTarget): void {
    this.#scroll.aim(target);
  }

  areaOf(range: Range): [number, number] {
    const { trackLength } = this.#track;
    const [from, to] = this.#track.spanOf(range);
    return [Math.max(0, trackLength - to), Math.min(to, trackLength) - Math.max(0, from)];
  }

  rebase(): void {
    this.#scroll.rebase();
  }

  focus(): void {
    this.#context.boxes.track.focus({ preventScroll: true });
  }

  #barInsets(): [number, number] {
    return this.#viewport.scroller.insets(this.#context.host, this.#context.headers());
  }

  /** Reads what the styles decide: the columns, the gap and the scroller. */
  #readStyles(): void {
    const { host, boxes } = this.#context;
    const viewport = this.#viewport;
    const arrangement = this.#track.applyColumns(this.#columns);
    if (viewport.find(boxes.track)) {
      this.#scroll.stopTracking();
      boxes.track.tabIndex = viewport.isListScroller ? 0 : -1;
      // A header that comes or goes moves the rows, and in the list's own scroller resizes the frame.
      if (viewport.isListScroller) viewport.watch(boxes.frame);
    }
    if (!host.getClientRects()[0]) return;
    this.#snaps = viewport.scroller.snaps;
    this.#geometry.setColumns(...arrangement);
    this.#measurer.reset();
    this.#changes.delete('styles');
    this.#changes.add('rows');
  }

  /**
   * To resize anything here would be a ResizeObserver loop error. So the rows are only slid to keep
   * the view still in this frame, and the rest waits for the next.
   */
  #resized(isRowResize: boolean): void {
    const { position } = this.#geometry;
    if (this.#viewport.hasResized) this.invalidate('styles');
    if (this.isShown) this.#scroll.read();
    const hasNewSizes = this.isShown && isRowResize && this.#measureAll();
    if (this.isShown) this.#draw();
    const hasMoved = position !== this.#geometry.position;
    if (hasNewSizes || hasMoved || this.#changes.has('styles')) this.#context.updateSoon();
  }

  /** The rows that the markup came with all show, at their own height, and nothing is scrolled. */
  #showServerRows(items: Collection<T>): void {
    const { boxes, rows } = this.#context;
    this.#hasServerRows = true;
    boxes.track.classList.add('natural');
    this.#geometry.setCount(items.length, [0, 0], false);
    this.#window.showFirst(items.length);
    rows.show(items, this.#window.range, true);
    if (this.#changes.has('styles')) this.#readStyles();
    this.#scroll.read();
    if (!this.isShown) return;
    this.#measurer.observeCells(rows.cells.inGrid, this.#scroll.scale);
    this.#fitServerRows();
  }

  #fitServerRows(): void {
    this.#measureAll();
    this.#geometry.syncTrack();
    this.#scroll.sync(false);
    this.#draw();
  }

  /** The list's own rows start out with the sizes of the server's, so that its height holds. */
  #leaveServerRows(): void {
    if (this.isShown) this.#fitServerRows();
    this.#hasServerRows = false;
    this.#context.boxes.track.classList.remove('natural');
    this.invalidate(this.#geometry.sticksToEnd ? 'query' : 'items');
  }

  /** Renders, measures and scrolls in turn, until none of them has anything left to do. */
  #layOut(items: Collection<T>, step: number): void {
    const { rows, updateSoon } = this.#context;
    const [geometry, scroll, changes] = [this.#geometry, this.#scroll, this.#changes];
    const { gesture } = this;
    // An array that was changed in place has to be noticed before its items are read.
    let hasNewItems =
      changes.has('items') || changes.has('query') || items.length !== geometry.placement.count;
    let hasNewRows = changes.has('rows');
    // A reader who is past the list is looking at something else, which must not be scrolled.
    const isPast = geometry.position > this.#track.trackLength;
    if (hasNewItems) this.#followItems(items, isPast);
    changes.clear();

    const isScrolling = (gesture.isMoving || !gesture.hasBeenIdle) && !scroll.mustScroll;
    let pass = 0;
    for (; pass < MAX_PASSES; pass++) {
      const needsRender = this.#window.update(step, isScrolling) || hasNewItems;
      if (needsRender) rows.show(items, this.#window.range, hasNewItems);
      if (needsRender || hasNewRows) {
        geometry.adjustTrackLength();
        this.#draw();
        this.#measurer.observeCells(rows.cells.inGrid, scroll.scale);
        hasNewItems = hasNewRows = false;
      } else if (scroll.canScroll && !geometry.isSynced) {
        // A list that grows upward holds its rows still even while its start is in view.
        const isBefore = !geometry.sticksToEnd && Math.max(geometry.offset, geometry.position) <= 0;
        geometry.syncTrack();
        this.#draw();
        scroll.sync(geometry.hasTarget || !(isBefore || isPast));
      } else break;
    }

    if (gesture.isMoving || gesture.isDirect) geometry.adjustTrackLength();
    this.#draw();
    if (!gesture.isMoving && rows.cells.headings.length)
      this.#context.boxes.stickHeadingsAt(this.#barInsets()[0]);
    if (pass === MAX_PASSES) return updateSoon();
    scroll.finish();
    const hasTargetToRelease = items.length && (geometry.hasTarget || geometry.sticksToEnd);
    if (hasTargetToRelease && this.isSettled) geometry.releaseTarget();
  }

  /** Holds the rows in view still through a change to the items, or goes to a new list's beginning. */
  #followItems(items: Collection<T>, isPast: boolean): void {
    const { offset, sticksToEnd, placement } = this.#geometry;
    const wasEmpty = !placement.count;
    const isNewQuery = this.#changes.has('query');
    // In a page, rows that come at the top of a list whose top is in view should show.
    const keepsAnchor = this.#viewport.isListScroller || sticksToEnd || (offset >= 0 && !isPast);
    const moves = this.#context.rows.follow(items);
    this.#window.follow(items.length, isNewQuery ? [] : moves, keepsAnchor);
    this.#measurer.reset();
    const goesToBeginning = sticksToEnd
      ? items.length && (isNewQuery || wasEmpty)
      : isNewQuery &&
        !isPast &&
        offset > (this.#viewport.isListScroller ? 0 : -this.#barInsets()[0]);
    if (goesToBeginning) this.aim(this.edge(sticksToEnd));
  }

  #slotRows(): void {
    this.#context.rows.fill();
    this.#track.place(this.#context.rows.cells);
  }

  #measureAll(): boolean {
    return this.#measurer.measure(this.#context.rows.cells.inGrid, this.#scroll.scale);
  }

  #draw(): void {
    const { cells } = this.#context.rows;
    const { range } = this.#window;
    this.#track.draw(range);
    this.#track.place(cells);
    const row = this.#snaps && cells.inGrid[0]?.row;
    const snapAlign = row ? getComputedStyle(row).scrollSnapAlign.replace(/^none$/, '') : '';
    if (this.#snaps || !this.#viewport.isListScroller) this.#gaps.draw(range, snapAlign);
    else this.#gaps.remove();
  }
}
