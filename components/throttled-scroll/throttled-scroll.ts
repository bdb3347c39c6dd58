import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { systemClock } from '../../core/timing/clock.js';
import { parseDuration } from '../../core/options/parse-duration.js';
import { throttle } from '../../core/timing/throttle.js';
import { createElement } from '../dom/create-element.js';
import { keyword, pixels, setting } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import {
  directionOf,
  hasMoved,
  hasReachedEnd,
  readPosition,
  type Axis,
  type Position,
  type ScrollDirection,
} from './position.js';
import { styles } from './styles.js';
import { findScroller, scrollTarget, type ScrollTarget } from './target.js';
import { watchSize } from './watch-size.js';

export interface ThrottledScrollDetail {
  /** As `scrollTop`. */
  top: number;
  /** As `scrollLeft`: negative from right to left. */
  left: number;
  /** From 0 at the start to 1 at the end. 0 when everything fits. */
  progress: number;
  /** The direction in which the view has moved since the last event. `none` after a resize. */
  direction: ScrollDirection;
  /** Pixels a second in that direction. */
  velocity: number;
}

declare global {
  interface HTMLElementTagNameMap {
    'throttled-scroll': ThrottledScroll;
  }
  interface HTMLElementEventMap {
    'throttled-scroll': CustomEvent<ThrottledScrollDetail>;
    'reach-start': CustomEvent<ThrottledScrollDetail>;
    'reach-end': CustomEvent<ThrottledScrollDetail>;
  }
}

/** Milliseconds that the first step after a rest is taken to have lasted: a frame at 60 Hz. */
const FRAME = 1000 / 60;

/** Milliseconds past the interval without a report, after which the scroller was at rest. */
const REST = 100;

const ORIGIN: Position = { top: 0, left: 0, progress: 0, atStart: true, atEnd: false, length: 0 };

/**
 * Reports scrolling at a steady rate, and always the final position.
 *
 * @tag throttled-scroll
 * @attr {string} [interval=100] - The minimum time between events, or `frame` for every frame.
 * @attr {string} target - `window`, or the id of a scroller. Without it, it scrolls its own content.
 * @attr {'auto' | 'vertical' | 'horizontal'} [axis=auto] - What progress and the ends refer to. `auto` is vertical unless only the other way scrolls.
 * @attr {number} [threshold=0] - Pixels from an end at which it counts as reached.
 * @fires {CustomEvent<ThrottledScrollDetail>} throttled-scroll - The position or the progress has changed.
 * @fires {CustomEvent<ThrottledScrollDetail>} reach-start - The view has come back to the start.
 * @fires {CustomEvent<ThrottledScrollDetail>} reach-end - The end has come into view, or is still in view after the content has grown.
 * @slot - Content.
 * @slot indicator - Content that is given `--scroll-progress`. It comes first.
 * @cssprop --scroll-progress - Set by the element, from 0 to 1, for the `indicator` slot alone.
 * @cssState up - The last move was up.
 * @cssState down - The last move was down.
 * @cssState left - The last move was to the left.
 * @cssState right - The last move was to the right.
 * @cssState at-start - Within `threshold` of the start.
 * @cssState at-end - Within `threshold` of the end.
 * @cssState watching - It has a `target`, and does not scroll itself.
 */
export class ThrottledScroll extends SluiceElement {
  static override styles = styles;
  static override properties: PropertyDeclarations = {
    interval: setting(100, 'frame, or a duration such as 100 or 0.5s', (text) =>
      /^frame$/i.test(text) ? 'frame' : parseDuration(text),
    ),
    target: scrollTarget(),
    axis: keyword('auto', 'vertical', 'horizontal'),
    threshold: pixels(0),
  };

  /** The minimum time between events in milliseconds, or `frame`. */
  declare interval: number | 'frame';
  /** `window`, an id or an element. */
  declare target?: ScrollTarget;
  /** What progress and the ends refer to. */
  declare axis: Axis | 'auto';
  /** Pixels from an end at which it counts as reached. */
  declare threshold: number;

  // A custom property restyles all that inherits it, so the long content is kept from it.
  readonly #indicator = createElement('slot', { name: 'indicator' });
  #watch?: AbortController;
  #scroller: Element | null = null;
  #position = ORIGIN;
  #reportedAt = -Infinity;
  #direction: ScrollDirection = 'none';
  /** The element's own scroll offsets, which the browser resets when it is moved. */
  #offsets?: ScrollToOptions;

  /** The progress last reported, from 0 to 1. */
  get progress(): number {
    return this.#position.progress;
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    if (!this.hasUpdated) this.renderRoot.append(this.#indicator, createElement('slot'));
    this.setState('watching', !!this.target);
    if (this.isAttached && this.isConnected && changed.size) this.#start();
  }

  protected override attached(): void {
    this.#start();
  }

  protected override moved(): void {
    if (this.#offsets) this.scrollTo({ ...this.#offsets, behavior: 'instant' });
    this.#start();
  }

  protected override detached(): void {
    this.#watch?.abort();
    this.#scroller = null;
    this.#offsets = undefined;
  }

  #start(): void {
    this.#watch?.abort();
    const { signal } = (this.#watch = new AbortController());
    const { target } = this;
    const scroller = findScroller(this, target);
    if (scroller !== this.#scroller) this.#position = ORIGIN;
    this.#scroller = scroller;

    if (document.readyState === 'loading')
      document.addEventListener('DOMContentLoaded', () => this.#start(), { signal });
    else if (!scroller)
      this.warn(`target must be "window" or an id; nothing has the id "${target as string}"`);
    if (typeof target === 'string' && target !== 'window') {
      // A framework may render the target late, or replace it.
      const adopt = (event: Event): void => {
        if ((event.target as Element).id === target && findScroller(this, target) !== scroller)
          this.#start();
      };
      this.getRootNode().addEventListener('scroll', adopt, {
        capture: true,
        passive: true,
        signal,
      });
    }
    if (scroller) this.#listen(scroller, signal);
  }

  #listen(scroller: Element, signal: AbortSignal): void {
    const { interval } = this;
    const report = (): void => this.#report(scroller);
    // Browsers send one scroll event a frame.
    const throttled = interval === 'frame' ? report : throttle(report, interval, { signal });
    const onScroll = (): void => {
      if (scroller === this) this.#offsets = { top: this.scrollTop, left: this.scrollLeft };
      throttled();
    };
    const onResize = (): void => {
      // A resize that changes nothing must not use up the next scroll's immediate report.
      if (hasMoved(this.#position, this.#read(scroller))) throttled();
      else report();
    };
    const source = scroller === document.scrollingElement ? document : scroller;
    source.addEventListener('scroll', onScroll, { passive: true, signal });
    watchSize(scroller, onResize, signal);
  }

  #read(scroller: Element): Position {
    // A hidden scroller has no size, which would look like being at both ends.
    if (!scroller.clientHeight || !scroller.clientWidth) return this.#position;
    const position = readPosition(scroller, this.axis, this.threshold);
    // While the page is being parsed, more content may follow.
    position.atEnd &&= document.readyState !== 'loading';
    return position;
  }

  #report(scroller: Element): void {
    const before = this.#position;
    const position = (this.#position = this.#read(scroller));
    const { top, left, progress, atStart, atEnd } = position;
    const direction = directionOf(left - before.left, top - before.top);
    const now = systemClock.now();
    const elapsed = now - this.#reportedAt;
    const rested = elapsed > (Number(this.interval) || FRAME) + REST;
    const distance = Math.hypot(left - before.left, top - before.top);
    const velocity = (distance / (rested ? FRAME : elapsed || FRAME)) * 1000;
    const detail: ThrottledScrollDetail = { top, left, progress, direction, velocity };

    this.#indicator.style.setProperty('--scroll-progress', String(progress));
    this.setState('at-start', atStart);
    this.setState('at-end', atEnd);
    if (direction !== 'none' && direction !== this.#direction) {
      this.setState(this.#direction, false);
      this.setState((this.#direction = direction), true);
    }

    if (hasMoved(before, position)) {
      this.#reportedAt = now;
      this.emit('throttled-scroll', detail);
    }
    if (atStart && !before.atStart) this.emit('reach-start', detail);
    if (hasReachedEnd(before, position)) this.emit('reach-end', detail);
  }
}
