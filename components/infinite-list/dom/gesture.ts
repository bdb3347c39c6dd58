import { debounce } from '../../../core/debounce.js';

/** Milliseconds without a scroll after which one is over: longer than between a wheel's clicks. */
const REST_TIME = 150;

/** Milliseconds. Two readings within one frame would make a scroll look faster than it is. */
const SHORTEST_FRAME = 8;

const TOUCH_ENDS = ['touchend', 'touchcancel'];

/**
 * What the reader is doing to a scroller. Writing the scroll position ends momentum on iOS and
 * cancels a smooth scroll everywhere, so it waits for a moment at which that is harmless.
 */
export class Gesture {
  /** What drives the scroll; none for the scrollbar or a script. Momentum counts as `touch`. */
  input?: 'touch' | 'wheel' | 'key';
  /** Whether it has scrolled within the last moments. */
  moving = false;
  /** Pixels a millisecond, in either direction. */
  speed = 0;
  /** How many times it has moved, other than by the list. */
  steps = 0;

  #animating = false;
  #touching = false;

  #time = 0;
  readonly #awaitRest: () => void;

  /** `update` is called when the scroller moves or stops, and `takeOver` on input from the reader. */
  constructor(target: EventTarget, signal: AbortSignal, update: () => void, takeOver: () => void) {
    const listen = (on: EventTarget, type: string, listener: (event: Event) => void): void =>
      on.addEventListener(type, listener, { signal, passive: true });
    const begin = (input: Gesture['input']): void => {
      this.input = input;
      takeOver();
      this.#awaitRest();
    };

    this.#awaitRest = debounce(
      () => {
        // After a long task the timer runs before the scroll event that would have put it off.
        const steps = this.steps;
        requestAnimationFrame(() => {
          if (steps !== this.steps || this.#touching || signal.aborted) return;
          this.moving = this.#animating = false;
          this.input = undefined;
          this.speed = 0;
          update();
        });
      },
      REST_TIME,
      { signal },
    );

    listen(target, 'scroll', update);
    listen(target, 'scrollend', () => {
      this.#animating = false;
      update();
    });
    listen(target, 'wheel', () => begin('wheel'));
    listen(target, 'mousedown', () => begin(undefined));
    listen(target, 'keydown', (event) =>
      begin(/^(Arrow|Page| )/.test((event as KeyboardEvent).key) ? 'key' : undefined),
    );
    listen(target, 'touchstart', (event) => {
      this.#touching = true;
      begin('touch');
      // A touch ends at the element where it began, even if that row has left the document.
      const origin = event.composedPath()[0]!;
      const lift = ({ touches }: TouchEvent): void => {
        this.#touching = touches?.length > 0;
        this.#awaitRest();
        for (const type of TOUCH_ENDS) origin.removeEventListener(type, lift as EventListener);
      };
      for (const type of TOUCH_ENDS) origin.addEventListener(type, lift as EventListener);
    });
  }

  /** Notes that the scroller has moved by so many pixels, or by a jump if 0. */
  moved(distance: number): void {
    const time = performance.now();
    this.speed = Math.abs(distance) / Math.max(time - this.#time, SHORTEST_FRAME);
    this.#time = time;
    this.steps++;
    this.moving = this.#animating = true;
    this.#awaitRest();
  }

  /** Whether the scroll position may be written now. Unless it is `urgent`, only at rest. */
  allowsWrite(urgent: boolean): boolean {
    if (this.input === 'touch') return false;
    // A wheel or a key carries on after a write; a script's smooth scroll would stop short.
    return !this.moving || (urgent && (!this.#animating || this.input !== undefined));
  }
}
