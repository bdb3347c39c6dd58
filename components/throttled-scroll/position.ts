import { contentOf } from './target.js';

export type Axis = 'vertical' | 'horizontal';
export type ScrollDirection = 'up' | 'down' | 'left' | 'right' | 'none';

/** A scroller's position. */
export interface Position {
  top: number;
  left: number;
  /** From 0 at the start to 1 at the end. 0 when everything fits. */
  progress: number;
  atStart: boolean;
  atEnd: boolean;
  /** The content's length along the axis, in pixels. */
  length: number;
}

/** Reads a scroller along `axis`. An end counts as reached within `threshold` pixels of it. */
export function readPosition(scroller: Element, axis: Axis | 'auto', threshold: number): Position {
  const { scrollTop: top, scrollLeft: left } = scroller;
  const down = scroller.scrollHeight - scroller.clientHeight;
  const across = scroller.scrollWidth - scroller.clientWidth;
  // Sizes are rounded to CSS pixels and offsets to device pixels, so under zoom they never meet.
  const slack = Math.max(1, 1 / devicePixelRatio) + 0.5;
  const horizontal = axis === 'auto' ? down <= slack && across > down : axis === 'horizontal';
  const range = horizontal ? across : down;
  const scrollLength = horizontal ? scroller.scrollWidth : scroller.scrollHeight;
  const offset = (horizontal ? left : top) * (runsBackwards(scroller, horizontal) ? -1 : 1);
  const remaining = range - offset;
  return {
    top,
    left,
    // Safari's rubber band goes past both ends.
    progress: offset <= 0 || range <= 0 ? 0 : remaining <= slack ? 1 : offset / range,
    atStart: offset <= threshold + slack,
    atEnd: remaining <= threshold + slack,
    length: range > 0 ? scrollLength : fittingLength(scroller, horizontal),
  };
}

/** Whether the view has come to the end, or is still there although the content has grown. */
export function hasReachedEnd(from: Position, to: Position): boolean {
  return to.atEnd && (!from.atEnd || to.length > from.length);
}

/** The length of content that fits, for which `scrollHeight` gives only the size of the box. */
function fittingLength(scroller: Element, horizontal: boolean): number {
  const contents = new Range();
  contents.selectNodeContents(contentOf(scroller));
  return Math.round(contents.getBoundingClientRect()[horizontal ? 'width' : 'height']);
}

export function hasMoved(from: Position, to: Position): boolean {
  return from.top !== to.top || from.left !== to.left || from.progress !== to.progress;
}

/** The direction on screen in which the view has moved the most. */
export function directionOf(across: number, down: number): ScrollDirection {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down ? (down > 0 ? 'down' : 'up') : 'none';
}

/** Whether offsets go from 0 into the negative, as they do from the right or from the bottom. */
function runsBackwards(scroller: Element, horizontal: boolean): boolean {
  const { body, scrollingElement } = scroller.ownerDocument;
  const isPage = scroller === scrollingElement;
  // The page takes its direction from the body, but not its flex order.
  const style = getComputedStyle(isPage ? (body ?? scroller) : scroller);
  const alongLines = horizontal === style.writingMode.startsWith('horizontal');
  const backwards = alongLines ? style.direction === 'rtl' : style.writingMode.endsWith('rl');
  const reversed =
    !isPage &&
    style.display.includes('flex') &&
    style.flexDirection === (alongLines ? 'row-reverse' : 'column-reverse');
  return backwards !== reversed;
}
