import type { Feed } from '../data/feed.js';
import type { LoadDemand } from '../data/pages.js';
import type { Layout } from '../layout/layout.js';
import type { ListOptions } from '../supported-options.js';

/** Viewports of rows that are loaded ahead of a reader at rest, and of the fastest one. */
const AHEAD_IN_ORDER = [1, 10] as const;
/** A sparse list loads on both sides, and has placeholders to show meanwhile. */
const AHEAD_SPARSE = [0.25, 2] as const;

/** A page is asked for this many times its latency before the reader would get to it. */
const LATENCY_MARGIN = 2;

/** The items that the reader will need before a page that is asked for later could arrive. */
export function demandOf<T>(layout: Layout<T>, feed: Feed<T>, options: ListOptions): LoadDemand {
  if (feed.isStale || !layout.isShown) return { range: layout.range() };
  const { items, latency } = feed;
  const { viewport, gesture } = layout;
  const [least, most] = items.isSparse ? AHEAD_SPARSE : AHEAD_IN_ORDER;
  const travel = gesture.speed * latency * LATENCY_MARGIN;
  const range = layout.range(Math.min(viewport * least + travel, viewport * most));
  // Below the list is the page's footer, which more rows would push away from the reader.
  const runsOut =
    options.anchor === 'end' ? range[0] === 0 : range[1] >= items.length && layout.remaining >= 0;
  // Rows that a framework has yet to render take up no space in a flow.
  const isKnown = options.layout !== 'flow' || layout.isSettled;
  return { range, wantsMore: runsOut && isKnown && !options.manual, isRacing: gesture.isRacing };
}
