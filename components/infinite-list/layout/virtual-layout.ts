// Virtual scrolling: only the rows near the viewport are in the DOM. They sit on the "track", an
// otherwise empty box that is as long as the whole list and gives the scrollbar its size.
//
// Row sizes are estimated until the rows are rendered, so one update may take several passes:
//
// 1. `ScrollSync` reads the scroll position into the `Geometry`.
// 2. `RowWindow` picks the range of items around the viewport, and `Rows` renders it.
// 3. `Track` positions the rows, and `RowMeasurer` measures the new ones.
// 4. If the real sizes leave a gap in the viewport, steps 2 and 3 repeat.
// 5. Unless the user is scrolling, `ScrollSync` corrects the scroll position to match the new
//    sizes.
//
// geometry/geometry.ts explains the coordinates, and why step 5 can wait.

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
import { ServerRowsLayout } from './server-rows-layout.js';
import { Track } from './track.js';

/** The most passes in one frame. Rows that are much smaller than estimated need several. */
const MAX_PASSES = 12;

/** The layout for `virtual` and `masonry`, which differ only in their `Placement`. */
export class VirtualLayout<T> implements Layout<T> {
  readonly #context: LayoutContext<T>;
  readonly #geometry: Geometry;
  readonly #window: RowWindow;
  readonly #viewport: Viewport;
  readonly #scroll: ScrollSync;
  readonly #track: Track;
  readonly #measurer: RowMeasurer;
  readonly #gaps: GapMarkers;
  readonly #serverRows: ServerRowsLayout<T>;
  readonly #changes = new Set<Change>();
  #columns: Columns = 1;

  constructor(context: LayoutContext<T>, placement: Placement) {
    const { boxes, options, update } = context;
    const { horizontal } = options;
    const geometry = (this.#geometry = new Geometry(placement, options.anchor === 'end'));
    this.#context = context;
    this.#window = new RowWindow(geometry);
    this.#viewport = new Viewport(context.host, horizontal, {
      ...context,
      resized: () => this.#resized(false),
      needsSyncNow: () => geometry.isNearEdge && !geometry.isSynced,
    });
    this.#scroll = new ScrollSync(this.#viewport, boxes.track, geometry);
    this.#track = new Track(boxes, geometry, horizontal);
    this.#measurer = new RowMeasurer(geometry, horizontal, () => this.#resized(true));
    this.#gaps = new GapMarkers(boxes.overlay, this.#track, update);
    this.#serverRows = new ServerRowsLayout(context, {
      geometry,
      window: this.#window,
      scroll: this.#scroll,
      measurer: this.#measurer,
      draw: () => this.#draw(),
    });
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
    const serverRows = this.#serverRows;
    if (items instanceof ServerRows) serverRows.show(items);
    else if (serverRows.isActive) {
      serverRows.end();
      this.invalidate(this.#geometry.sticksToEnd ? 'query' : 'items');
    }
    // Slot a framework's new rows first, so that one forced layout serves for measuring them too.
    if (changes.has('rows') || changes.has('styles')) this.#slotRows();
    if (changes.has('styles')) this.#readStyles();
    const step = this.#scroll.read();
    if (serverRows.isActive) serverRows.measure();
    else if (this.isShown) this.#layOut(items, step);
    // A hidden list updates one frame after it is shown again. Remove outdated rows before that.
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
    const [start, end] = this.#viewport.insets();
    const heading = this.#context.rows.cells.headingOf(index);
    // The size of a group's first line already includes the heading.
    const isInLine =
      heading?.run!.isBeginning &&
      placement.startOf(heading.run.start) === placement.startOf(index);
    return [start + (heading && !isInLine ? heading.slotElement.offsetHeight : 0), end];
  }

  edge(end: boolean): ScrollTarget {
    const { sticksToEnd, placement } = this.#geometry;
    const [before, after] = this.#viewport.isListScroller
      ? this.#viewport.scroller.surroundings(this.#context.boxes.track)
      : this.#viewport.insets();
    if (!end) return { index: 0, align: 0, inset: -before };
    // In a masonry layout, the last item is not always the one that ends lowest.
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

  /** Reads what depends on CSS: the columns, the gap and the scroll container. */
  #readStyles(): void {
    const { host, boxes } = this.#context;
    const viewport = this.#viewport;
    const arrangement = this.#track.applyColumns(this.#columns);
    if (viewport.find(boxes.track)) {
      this.#scroll.stopTracking();
      boxes.track.tabIndex = viewport.isListScroller ? 0 : -1;
      // Adding or removing a header moves the rows. It shows up as a resize of the frame.
      if (viewport.isListScroller) viewport.watch(boxes.frame);
    }
    if (!host.getClientRects()[0]) return;
    this.#gaps.configure(viewport);
    this.#geometry.setColumns(...arrangement);
    this.#measurer.reset();
    this.#changes.delete('styles');
    this.#changes.add('rows');
  }

  /**
   * Runs in a ResizeObserver callback, where resizing anything would cause a loop error. So it only
   * shifts the rows to keep the view still, and leaves the rest to the next frame.
   */
  #resized(isRowResize: boolean): void {
    const { position } = this.#geometry;
    if (this.#viewport.hasResized) {
      this.invalidate('styles');
      this.#scroll.anchorAfterResize();
    }
    if (this.isShown) this.#scroll.read();
    const { inGrid } = this.#context.rows.cells;
    const hasNewSizes =
      this.isShown && isRowResize && this.#measurer.measure(inGrid, this.#scroll.scale);
    if (this.isShown) this.#draw();
    const hasMoved = position !== this.#geometry.position;
    if (hasNewSizes || hasMoved || this.#changes.has('styles')) this.#context.updateSoon();
  }

  /** Runs the passes described at the top of this file. `step` is the distance just scrolled. */
  #layOut(items: Collection<T>, step: number): void {
    const { rows, updateSoon } = this.#context;
    const [geometry, scroll, changes] = [this.#geometry, this.#scroll, this.#changes];
    const { gesture } = this;
    // The length check catches an array that was mutated in place.
    let hasNewItems =
      changes.has('items') || changes.has('query') || items.length !== geometry.placement.count;
    let hasNewRows = changes.has('rows');
    // A user who has scrolled past the list is looking at other content, which must not move.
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
        // Do not scroll while the list's start is in view, except in a chat, which grows upward.
        const isBefore = !geometry.sticksToEnd && Math.max(geometry.offset, geometry.position) <= 0;
        geometry.syncTrack();
        this.#draw();
        scroll.sync(geometry.hasTarget || !(isBefore || isPast));
      } else break;
    }

    if (gesture.isMoving || gesture.isDirect) geometry.adjustTrackLength();
    this.#draw();
    if (!gesture.isMoving && rows.cells.headings.length)
      this.#context.boxes.stickHeadingsAt(this.#viewport.insets()[0]);
    if (pass === MAX_PASSES) return updateSoon();
    scroll.finish();
    const hasTargetToRelease = items.length && (geometry.hasTarget || geometry.sticksToEnd);
    if (hasTargetToRelease && this.isSettled) geometry.releaseTarget();
  }

  /** Keeps the visible rows still when the items change. A new query starts at the beginning. */
  #followItems(items: Collection<T>, isPast: boolean): void {
    const { offset, sticksToEnd, placement } = this.#geometry;
    const wasEmpty = !placement.count;
    const isNewQuery = this.#changes.has('query');
    // If the page scrolls and the list's top is in view, let rows added at the top appear there.
    const keepsAnchor = this.#viewport.isListScroller || sticksToEnd || (offset >= 0 && !isPast);
    const moves = this.#context.rows.follow(items);
    this.#window.follow(items.length, isNewQuery ? [] : moves, keepsAnchor);
    this.#measurer.reset();
    const goesToBeginning = sticksToEnd
      ? items.length && (isNewQuery || wasEmpty)
      : isNewQuery &&
        !isPast &&
        offset > (this.#viewport.isListScroller ? 0 : -this.#viewport.insets()[0]);
    if (goesToBeginning) this.aim(this.edge(sticksToEnd));
  }

  #slotRows(): void {
    this.#context.rows.fill();
    this.#track.place(this.#context.rows.cells);
  }

  #draw(): void {
    const { cells } = this.#context.rows;
    const { range } = this.#window;
    this.#track.draw(range);
    this.#track.place(cells);
    this.#gaps.draw(range, cells.inGrid[0]?.row);
  }
}
