import type { Feed } from '../data/feed.js';
import type { LoadDemand } from '../data/pages.js';
import type { Layout } from '../layout/layout.js';
import type { ListOptions } from '../supported-options.js';

/** How many viewports of rows to load ahead: when idle, and at most when scrolling fast. */
const AHEAD_IN_ORDER = [1, 10] as const;
/** A sparse list loads on both sides, and has placeholders to show meanwhile. */
const AHEAD_SPARSE = [0.25, 2] as const;

/** Request a page this many times its latency before the user would reach it. */
const LATENCY_MARGIN = 2;

/** Works out which items to load now, from the scroll speed and the latency of the last page. */
export function demandOf<T>(layout: Layout<T>, feed: Feed<T>, options: ListOptions): LoadDemand {
  if (feed.isStale || !layout.isShown) return { range: layout.range() };
  const { items, latency } = feed;
  const { viewport, gesture } = layout;
  const [least, most] = items.isSparse ? AHEAD_SPARSE : AHEAD_IN_ORDER;
  const travel = gesture.speed * latency * LATENCY_MARGIN;
  const range = layout.range(Math.min(viewport * least + travel, viewport * most));
  // Do not load once the user is past the list: more rows would push the page's footer away.
  const runsOut =
    options.anchor === 'end' ? range[0] === 0 : range[1] >= items.length && layout.remaining >= 0;
  // Rows that a framework has yet to render take up no space in a flow.
  const isKnown = options.layout !== 'flow' || layout.isSettled;
  return { range, wantsMore: runsOut && isKnown && !options.manual, isRacing: gesture.isRacing };
}
