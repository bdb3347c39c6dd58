/** How near an element is to being seen, through every scroller that it sits in. */
export type Zone = typeof FAR | typeof NEAR | typeof CLOSE | typeof VISIBLE;
export const FAR = 0;
export const NEAR = 1;
export const CLOSE = 2;
export const VISIBLE = 3;

/**
 * How far `NEAR`, `CLOSE` and `VISIBLE` reach past each scroller's edges, by its size. To an
 * observer the next slide of a carousel, which only touches the edge, would count as visible.
 */
const MARGINS = ['150%', '50%', '-1px'];
const SAVE_DATA_MARGINS = ['25%', '25%', '-1px'];
/** `VISIBLE` for an `<img>`. While one is held only its left edge shows, which may be the screen's. */
const EDGE_MARGIN = '-1px 0px';

/** This many of a page's first elements go to every observer at once, which saves them a frame. */
const FIRST_SCREEN = 100;

type ZoneListener = (zone: Zone) => void;

interface Watch {
  readonly listener: ZoneListener;
  /** Whether it is within each margin, as far as is known. */
  readonly inside: boolean[];
  /** Whether the inner observers have it too. */
  isFollowed: boolean;
}

const watched = new WeakMap<Element, Watch>();
/** One for each margin, shared by the page. Only the first sees elements that are far away. */
let observers: IntersectionObserver[] | undefined;
let everWatched = 0;

/** Tells `listener` the element's zone after the next frame, and whenever it may have changed. */
export function watchZone(element: Element, listener: ZoneListener): void {
  if (watched.has(element)) return;
  const watch = { listener, inside: [], isFollowed: false };
  watched.set(element, watch);
  observers ??= createObservers();
  observers[0]!.observe(element);
  if (everWatched++ < FIRST_SCREEN) follow(element, watch, true);
}

export function unwatchZone(element: Element): void {
  if (watched.delete(element)) observers?.forEach((observer) => observer.unobserve(element));
}

/** Gives the element to the inner observers, or takes it from them. */
function follow(element: Element, watch: Watch, isFollowed: boolean): void {
  if (watch.isFollowed === isFollowed) return;
  watch.isFollowed = isFollowed;
  for (const index of [1, element.localName === 'img' ? 3 : 2])
    observers![index]![isFollowed ? 'observe' : 'unobserve'](element);
}

function createObservers(): IntersectionObserver[] {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  // Only `scrollMargin` reaches into nested scrollers. Given both, a browser adds them up.
  const option = 'scrollMargin' in IntersectionObserver.prototype ? 'scrollMargin' : 'rootMargin';
  return [...(connection?.saveData ? SAVE_DATA_MARGINS : MARGINS), EDGE_MARGIN].map(
    (margin) => new IntersectionObserver(report, { [option]: margin }),
  );
}

/** Takes the news of all observers at once, so that nobody acts on a part of a frame. */
function report(entries: IntersectionObserverEntry[], source: IntersectionObserver): void {
  observers?.forEach((observer, index) => {
    const ring = Math.min(index, MARGINS.length - 1);
    const news = observer === source ? entries : observer.takeRecords();
    for (const { target, isIntersecting } of news) {
      const watch = watched.get(target);
      if (!watch) continue;
      const { inside, listener } = watch;
      if (!ring && isIntersecting !== inside[0]) {
        follow(target, watch, isIntersecting);
        inside.length = 0;
      }
      inside[ring] = isIntersecting;
      listener(inside[0] ? ((inside.lastIndexOf(true) + 1) as Zone) : FAR);
    }
  });
}
