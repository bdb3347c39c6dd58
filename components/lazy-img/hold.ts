/*
 * Keeps the browser from starting wrapped images that would slow the visible ones down: all of them
 * during a fling, and those off screen when they have just been inserted. A hold lasts until the
 * images in view, and those next in line, have loaded. At all other times the browser is left to
 * itself, so no image can be stranded.
 *
 * Chromium starts a `loading="lazy"` image when some of its area is near the screen. Clipped to
 * its left edge, it has none, yet it keeps its layout and its place in the accessibility tree, and
 * our own observers still see that edge. Firefox and WebKit ignore the clip. They would obey a hidden
 * parent or a move off screen, but the first changes the layout, and the second
 * plays the page's transitions.
 */
import { css, unsafeCSS, type CSSResult } from '@lit/reactive-element';
import { isLoadingNearby, isVisibleFirst } from '../lazy/load-order.js';
import { isFling } from '../lazy/motion.js';

/** The frames after a fling or an insertion in which the images in view are found and started. */
const LANDING_FRAMES = 8;
/** The most frames that a hold waits for images off screen, since one of them may hang. */
const LOOK_AHEAD_FRAMES = 180;
/** How far off screen Chromium starts images on a 3G connection, in px. On 4G it is half that. */
const BROWSER_REACH = 2500;

/** A wrapped image that has just been inserted. */
export interface Arrival {
  readonly img: HTMLImageElement;
  /** Turns its wrapper's `held` state on or off. */
  setHeld(isHeld: boolean): void;
}

const clipWaiting = (wrapper: string): CSSResult => css`
  @media screen {
    ${unsafeCSS(wrapper)}:not(:state(loading), :state(loaded), :state(error)) img[loading='lazy'][src] {
      clip-path: inset(0 100% 0 -1px) !important;
    }
  }
`;

/** Holds every wrapped image that is waiting. Its sheet is enabled only for a fling. */
export const flingStyles = clipWaiting('lazy-img');
/** Holds single images, which is far cheaper than clipping all those of a long page. */
export const arrivalStyles = clipWaiting('lazy-img:state(held)');

const lastScrolls = new WeakMap<Element, { position: number; time: number }>();
const arrivals = new Set<Arrival>();
const held = new Set<Arrival>();
let isFlung = false;
/** The frames since the last fling or insertion. */
let age = 0;
let frame = 0;

/** Holds images back whenever a scroller in `root` is flung. */
export function holdInFlings(root: Node): void {
  flingStyles.styleSheet!.disabled = !isFlung;
  // A scroll event comes before the browser looks for lazy images in the same frame.
  root.addEventListener('scroll', onScroll, { capture: true });
}

/** Holds the image back if the next frame finds it off screen, where the browser would start it. */
export function holdOnArrival(arrival: Arrival): void {
  arrivals.add(arrival);
  frame ||= requestAnimationFrame(onFrame);
}

/** Forgets an image that has left the page. A hidden tab has no frame in which to do so. */
export function release(arrival: Arrival): void {
  arrivals.delete(arrival);
  if (held.delete(arrival)) arrival.setHeld(false);
}

function onScroll({ target }: Event): void {
  const scroller = target instanceof Element ? target : document.scrollingElement!;
  const now = { position: scroller.scrollLeft + scroller.scrollTop, time: performance.now() };
  const last = lastScrolls.get(scroller) ?? { position: 0, time: -Infinity };
  lastScrolls.set(scroller, now);
  if (!isFling(now.position - last.position, now.time - last.time)) return;
  setFlung(true);
  age = 0;
  frame ||= requestAnimationFrame(onFrame);
}

function setFlung(flung: boolean): void {
  if (flung !== isFlung) flingStyles.styleSheet!.disabled = !flung;
  isFlung = flung;
}

function onFrame(): void {
  // All are measured before any is changed, so that the page is laid out once.
  for (const arrival of offScreen(arrivals)) {
    held.add(arrival);
    arrival.setHeld(true);
    age = 0;
  }
  arrivals.clear();
  age++;
  const isBusy = isVisibleFirst() || (age <= LOOK_AHEAD_FRAMES && isLoadingNearby());
  const goesOn = (isFlung || held.size > 0) && (age <= LANDING_FRAMES || isBusy);
  frame = goesOn ? requestAnimationFrame(onFrame) : 0;
  if (goesOn) return;
  setFlung(false);
  held.forEach(release);
}

/** Those that are off screen but within the browser's reach. */
function offScreen(inserted: Iterable<Arrival>): Arrival[] {
  const found = [];
  for (const arrival of inserted) {
    const { top, right, bottom, left } = arrival.img.getBoundingClientRect();
    // What follows is nearly always further down. If not, it loads as it would without a wrapper.
    if (top - innerHeight > BROWSER_REACH) break;
    const distance = Math.max(top - innerHeight + 1, left - innerWidth + 1, -bottom, -right);
    if (distance > 0 && distance <= BROWSER_REACH) found.push(arrival);
  }
  return found;
}
