import { debounce } from '../../../core/timing/debounce.js';

/** Milliseconds without a scroll after which one is over: longer than between a wheel's clicks. */
const IDLE_DELAY = 150;

/** Still frames that must follow, unless `scrollend` has come. A busy device drops some of a scroll. */
const IDLE_FRAMES = 15;

/** Milliseconds. Two readings within one frame would make a scroll look faster than it is. */
const SHORTEST_FRAME = 8;

/** Pixels a millisecond, above which rows pass too quickly to be read. */
const RACING_SPEED = 4;

const TOUCH_ENDS = ['touchend', 'touchcancel'];

type Input = 'touch' | 'wheel' | 'key';

export interface GestureClient {
  /** The scroller has moved or stopped. */
  update: () => void;
  /** Whether a write of the scroll position cannot wait for rest. */
  needsSyncNow(): boolean;
  /** The reader has touched, clicked, turned the wheel or pressed a key. */
  userInteracted(): void;
}

/**
 * What the reader is doing to a scroller. Writing the scroll position ends momentum on iOS and
 * cancels a smooth scroll everywhere, so it waits for a moment at which that is harmless.
 */
export class Gesture {
  readonly #client: GestureClient;
  readonly #idleTimer: () => void;
  #input?: Input;
  #isMoving = false;
  #hasBeenIdle = false;
  #hasJumped = false;
  #speed = 0;
  #steps = 0;
  #animating = false;
  #touching = false;
  #time = 0;
  #frame = 0;

  constructor(target: EventTarget, signal: AbortSignal, client: GestureClient) {
    this.#client = client;
    this.#idleTimer = debounce(() => this.#awaitFrames(IDLE_FRAMES), IDLE_DELAY, { signal });
    signal.addEventListener('abort', () => cancelAnimationFrame(this.#frame));

    const listen = (type: string, listener: (event: Event) => void): void =>
      // Input is captured, so that it comes before what the page's own listeners do about it.
      target.addEventListener(type, listener, {
        signal,
        passive: true,
        capture: !/scroll/.test(type),
      });
    listen('scroll', client.update);
    listen('scrollend', () => {
      this.#animating = false;
      if (client.needsSyncNow()) client.update();
    });
    listen('wheel', () => this.#startInput('wheel'));
    listen('mousedown', () => this.#startInput());
    listen('keydown', (event) =>
      this.#startInput(/^(Arrow|Page| )/.test((event as KeyboardEvent).key) ? 'key' : undefined),
    );
    listen('touchstart', (event) => this.#touch(event.composedPath()[0]!));
    this.#restartIdleTimer();
  }

  /** Whether a finger, the wheel or a key drives the scroll, and not the scrollbar or a script. */
  get isDirect(): boolean {
    return !!this.#input;
  }

  /** Whether it has scrolled within the last moments. */
  get isMoving(): boolean {
    return this.#isMoving;
  }

  /** Whether it is being flung, or dragged by the scrollbar from one far place to the next. */
  get isRacing(): boolean {
    return this.#isMoving && (this.#hasJumped || this.#speed > RACING_SPEED);
  }

  /** Whether it has been at rest for a moment since the list came, which the first paint precedes. */
  get hasBeenIdle(): boolean {
    return this.#hasBeenIdle;
  }

  /** Pixels a millisecond, in either direction. */
  get speed(): number {
    return this.#speed;
  }

  /** How many times it has moved, other than by the list. */
  get steps(): number {
    return this.#steps;
  }

  /** Notes that the list has sent the reader somewhere, which is where they will stay. */
  resetSpeed(): void {
    this.#hasJumped = false;
    this.#speed = 0;
  }

  /** Notes that the scroller has moved by so many pixels, or by a jump if 0. */
  moved(distance: number): void {
    const time = performance.now();
    this.#speed = Math.abs(distance) / Math.max(time - this.#time, SHORTEST_FRAME);
    this.#time = time;
    this.#hasJumped = !distance;
    this.#steps++;
    this.#isMoving = this.#animating = true;
    this.#restartIdleTimer();
  }

  /** Whether the scroll position may be written now. Unless it is `urgent`, only at rest. */
  allowsScrolling(urgent: boolean): boolean {
    if (this.#input === 'touch') return false;
    // A wheel or a key carries on after a write; a script's smooth scroll would stop short.
    return !this.#isMoving || (urgent && (!this.#animating || this.#input !== undefined));
  }

  #startInput(input?: Input): void {
    this.#input = input;
    this.#client.userInteracted();
    this.#restartIdleTimer();
  }

  /** A touch ends at the element where it began, even if that row has left the document. */
  #touch(origin: EventTarget): void {
    const endTouch = (event: Event): void => {
      this.#touching = (event as TouchEvent).touches?.length > 0;
      this.#restartIdleTimer();
      for (const type of TOUCH_ENDS) origin.removeEventListener(type, endTouch);
    };
    for (const type of TOUCH_ENDS) origin.addEventListener(type, endTouch);
    // A finger stops the momentum anyway, and flick after flick must not run out of track.
    if (!this.#touching && this.#client.needsSyncNow()) this.#becomeIdle();
    this.#touching = true;
    this.#startInput('touch');
  }

  #restartIdleTimer(): void {
    if (this.#frame) cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#idleTimer();
  }

  #awaitFrames(count: number): void {
    this.#frame = requestAnimationFrame(() => {
      if (this.#touching) return;
      if (this.#animating && count > 1) this.#awaitFrames(count - 1);
      else this.#becomeIdle();
    });
  }

  #becomeIdle(): void {
    this.#isMoving = this.#animating = false;
    this.#input = undefined;
    this.#speed = 0;
    this.#hasBeenIdle = true;
    this.#client.update();
  }
}
