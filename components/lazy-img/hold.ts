/*
 * Keeps the browser from starting wrapped images during a fling, and until those that it lands on
 * have loaded. At all other times the browser is left to itself, so no image can be stranded.
 *
 * Chromium starts a `loading="lazy"` image when some of its area is near the screen. Clipped to
 * its left edge, it has none, yet it keeps its layout and its place in the accessibility tree, and
 * our own observers still see that edge. Firefox and WebKit ignore the clip. They would obey a hidden
 * parent or a move off screen, but the first changes the layout, and the second
 * plays the page's transitions.
 */
import { css } from '@lit/reactive-element';
import { isVisibleFirst } from '../lazy/load-order.js';
import { isFling } from '../lazy/motion.js';

/** The frames after a fling in which the images that it landed on are found and started. */
const LANDING_FRAMES = 8;

/** The rule applies to every wrapped image that is waiting, while its sheet is enabled. */
export const holdStyles = css`
  @media screen {
    lazy-img:not(:state(loading), :state(loaded), :state(error)) img[loading='lazy'][src] {
      clip-path: inset(0 100% 0 -1px) !important;
    }
  }
`;

const lastScrolls = new WeakMap<Element, { position: number; time: number }>();
let framesLeft = 0;
let frame = 0;

/** Holds images back whenever a scroller in `root` is flung. */
export function holdInFlings(root: Node): void {
  holdStyles.styleSheet!.disabled = !frame;
  // A scroll event comes before the browser looks for lazy images in the same frame.
  root.addEventListener('scroll', onScroll, { capture: true });
}

function onScroll({ target }: Event): void {
  const scroller = target instanceof Element ? target : document.scrollingElement!;
  const now = { position: scroller.scrollLeft + scroller.scrollTop, time: performance.now() };
  const last = lastScrolls.get(scroller) ?? { position: 0, time: -Infinity };
  lastScrolls.set(scroller, now);
  if (!isFling(now.position - last.position, now.time - last.time)) return;
  framesLeft = LANDING_FRAMES;
  if (!frame) hold();
}

function hold(): void {
  const holds = framesLeft-- > 0 || isVisibleFirst();
  const sheet = holdStyles.styleSheet!;
  if (sheet.disabled === holds) sheet.disabled = !holds;
  frame = holds ? requestAnimationFrame(hold) : 0;
}
