import type { Feed } from '../data/feed.js';
import type { ScrollTarget } from '../geometry/geometry.js';
import type { Layout } from '../layout/layout.js';
import type { ListAlign } from '../types.js';

const ALIGN_FRACTIONS = { start: 0, center: 0.5, end: 1 };

/** A place to scroll to, whose items may have to be loaded first. */
export interface Destination<T> {
  /** How many items must be loaded before scrolling. */
  reach(layout: Layout<T>): number;
  /** `undefined` if no scroll is needed. The target may change as rows render. */
  target(layout: Layout<T>): ScrollTarget | undefined;
}

interface PendingScroll<T> {
  destination: Destination<T>;
  end: (hasArrived: boolean) => void;
  /** The last target as text, and the gesture's `steps` at that time, to detect a user's scroll. */
  lastTarget?: string;
  steps?: number;
}

/** Scrolls to a destination over as many updates as it takes to load and render its row. */
export class ScrollNavigator<T> {
  readonly #feed: Feed<T>;
  readonly #isManual: () => boolean;
  #pending?: PendingScroll<T>;

  constructor(feed: Feed<T>, isManual: () => boolean) {
    this.#isManual = isManual;
    this.#feed = feed;
  }

  /** Whether there is a destination that the list has not yet scrolled to. */
  get isWaiting(): boolean {
    return !!this.#pending && !this.#pending.lastTarget;
  }

  /** How many items the destination is waiting for, if there is one. */
  reach(layout: Layout<T>): number | undefined {
    return this.#pending?.destination.reach(layout);
  }

  /** Resolves with whether the destination's row is loaded and in place. */
  go(destination: Destination<T>): Promise<boolean> {
    this.cancel();
    return new Promise((end) => (this.#pending = { destination, end }));
  }

  toIndex(wanted: number, align: ListAlign): Promise<boolean> {
    const feed = this.#feed;
    const wasLoaded = wanted < feed.items.length;
    return this.go({
      reach(layout) {
        // A chat adds its pages at the start, so loading more cannot reach a higher index.
        if (feed.prepends) return 1;
        // Also wait for the screenful after an unloaded row, so that one scroll can put it in
        // place.
        const [start, end] = layout.range();
        return wanted + 1 + (wasLoaded || align === 'end' || align === 'nearest' ? 0 : end - start);
      },
      target(layout) {
        const index = Math.min(wanted, feed.items.length - 1);
        const isNewest = feed.prepends && index === feed.items.length - 1 && align === 'end';
        return isNewest ? layout.edge(true) : targetFor(layout, index, align);
      },
    });
  }

  /** Makes the next `advance` scroll again, for when the layout has been replaced. */
  restart(): void {
    if (this.#pending) this.#pending.lastTarget = this.#pending.steps = undefined;
  }

  cancel(): void {
    this.#end(false);
  }

  /** Sets the layout's target, or finishes the scroll. Returns whether the layout must update. */
  advance(layout: Layout<T>): boolean {
    const pending = this.#pending;
    const { items, state, isStale, failure, prepends } = this.#feed;
    if (!pending || !layout.isShown || isStale) return false;
    const { destination } = pending;
    const { steps } = layout.gesture;
    const hasScrolledAway = (pending.steps ?? steps) !== steps;
    if (hasScrolledAway || (!items.length && state === 'empty')) return this.#end(false);
    const isGrowing = !items.isSparse && (state === 'loading' || state === 'more');
    const isShort = !items.isSparse && items.length < destination.reach(layout);
    if (!items.length) return !!failure && this.#end(false);
    if (isGrowing && isShort) return false;

    const target = destination.target(layout);
    const targetId =
      target && [target.index, target.align, Math.round(target.inset), items.length].join();
    if (target && targetId !== pending.lastTarget) {
      pending.lastTarget = targetId;
      pending.steps = steps;
      layout.aim(target);
      return true;
    }
    const index = Math.min(target?.index ?? layout.range()[0], items.length - 1);
    if (!items.has(index)) {
      const [start = 0, end = 0] = failure?.range ?? [];
      return start <= index && index < end && this.#end(false);
    }
    // There may be too few rows after the target to align it, until the next page arrives.
    const isAtEnd = !items.isSparse && !prepends && layout.remaining < layout.viewport + 1;
    const isBlocked = isAtEnd && isGrowing && target?.align !== 1 && !this.#isManual();
    if (!layout.isSettled || isBlocked) return false;
    return this.#end(!(failure && isShort));
  }

  #end(hasArrived: boolean): false {
    this.#pending?.end(hasArrived);
    this.#pending = undefined;
    return false;
  }
}

function targetFor(
  layout: Layout<unknown>,
  index: number,
  align: ListAlign,
): ScrollTarget | undefined {
  const [before, after] = layout.insets(index);
  if (align === 'nearest') {
    const [start, size] = layout.spanOf(index);
    // No scroll is needed if the row is fully visible, or overflows the viewport at both ends.
    if (start < before - 0.5 === start + size > layout.viewport - after + 0.5) return undefined;
    align = start < before ? 'start' : 'end';
  }
  const fraction = ALIGN_FRACTIONS[align];
  return { index, align: fraction, inset: fraction * after - (1 - fraction) * before };
}
