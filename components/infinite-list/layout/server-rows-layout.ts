import type { Geometry } from '../geometry/geometry.js';
import type { RowWindow } from '../geometry/row-window.js';
import type { ServerRows } from '../rendering/server-rows.js';
import type { LayoutContext } from './layout.js';
import type { RowMeasurer } from './row-measurer.js';
import type { ScrollSync } from './scroll-sync.js';

/** The parts that this layout shares with the `VirtualLayout` that will take over from it. */
interface SharedParts {
  geometry: Geometry;
  window: RowWindow;
  scroll: ScrollSync;
  measurer: RowMeasurer;
  draw: () => void;
}

/**
 * Shows server-rendered rows until a virtual list has items of its own. All of them are shown, the
 * track takes their natural height, and nothing is scrolled. They are measured too, so that the
 * list's own rows start with the same sizes and the page does not shift.
 */
export class ServerRowsLayout<T> {
  readonly #context: LayoutContext<T>;
  readonly #parts: SharedParts;
  #isActive = false;

  constructor(context: LayoutContext<T>, parts: SharedParts) {
    this.#context = context;
    this.#parts = parts;
  }

  get isActive(): boolean {
    return this.#isActive;
  }

  show(items: ServerRows): void {
    const { boxes, rows } = this.#context;
    const { geometry, window } = this.#parts;
    this.#isActive = true;
    boxes.track.classList.add('natural');
    geometry.setCount(items.length, [0, 0], false);
    window.showFirst(items.length);
    rows.show(items, window.range, true);
  }

  /** Gives the geometry the sizes of the rows, unless the list is hidden. */
  measure(): void {
    const { geometry, scroll, measurer, draw } = this.#parts;
    const { inGrid } = this.#context.rows.cells;
    if (!scroll.isTracking) return;
    measurer.observeCells(inGrid, scroll.scale);
    measurer.measure(inGrid, scroll.scale);
    geometry.syncTrack();
    scroll.sync(false);
    draw();
  }

  /** Takes a last measurement, and returns the track's length to the geometry's control. */
  end(): void {
    this.measure();
    this.#isActive = false;
    this.#context.boxes.track.classList.remove('natural');
  }
}
