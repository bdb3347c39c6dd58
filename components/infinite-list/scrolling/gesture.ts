import { debounce } from '../../../core/timing/debounce.js';

/** Milliseconds without scrolling before it counts as idle. Longer than between wheel clicks. */
const IDLE_DELAY = 150;

/** Frames to wait after that unless `scrollend` has fired, as a busy device skips scroll events. */
const IDLE_FRAMES = 15;

/** The least time between readings, in milliseconds. Two in one frame would overstate the speed. */
const SHORTEST_FRAME = 8;

/** Above this many pixels per millisecond, rows pass too quickly to read. */
const RACING_SPEED = 4;

const TOUCH_ENDS = ['touchend', 'touchcancel'];

type Input = 'touch' | 'wheel' | 'key';

export interface GestureClient {
  /** The scroller has moved or stopped. */
  update: () => void;
  /** Whether the scroll position needs correcting before scrolling stops. */
  needsSyncNow(): boolean;
  /** Called on a touch, click, wheel or key event. */
  userInteracted(): void;
}

/**
 * Tracks how the user is scrolling. Setting the scroll position stops momentum on iOS and cancels
 * smooth scrolling everywhere, so the list asks this class when it is safe to do so.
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
      // Capture input events, so that this runs before any listener of the page that scrolls.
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

  /** Whether a scroll is in progress. */
  get isMoving(): boolean {
    return this.#isMoving;
  }

  /** Whether the user is flinging the list, or dragging the scrollbar in large jumps. */
  get isRacing(): boolean {
    return this.#isMoving && (this.#hasJumped || this.#speed > RACING_SPEED);
  }

  /**
   * Whether scrolling has been idle at least once. Until then, overscan would delay first paint.
   */
  get hasBeenIdle(): boolean {
    return this.#hasBeenIdle;
  }

  /** Pixels per millisecond, in either direction. */
  get speed(): number {
    return this.#speed;
  }

  /** Counts the scroll movements that the list did not make itself. */
  get steps(): number {
    return this.#steps;
  }

  /** Call this when the list scrolls itself, so that the jump is not taken for fast scrolling. */
  resetSpeed(): void {
    this.#hasJumped = false;
    this.#speed = 0;
  }

  /** Records a scroll of `distance` pixels. A distance of 0 means a jump. */
  moved(distance: number): void {
    const time = performance.now();
    this.#speed = Math.abs(distance) / Math.max(time - this.#time, SHORTEST_FRAME);
    this.#time = time;
    this.#hasJumped = !distance;
    this.#steps++;
    this.#isMoving = this.#animating = true;
    this.#restartIdleTimer();
  }

  /** Whether the scroll position may be set now. Unless it is `urgent`, only while idle. */
  allowsScrolling(urgent: boolean): boolean {
    if (this.#input === 'touch') return false;
    // Wheel and keyboard scrolling continue afterwards, but a script's smooth scroll would stop.
    return !this.#isMoving || (urgent && (!this.#animating || this.#input !== undefined));
  }

  #startInput(input?: Input): void {
    this.#input = input;
    this.#client.userInteracted();
    this.#restartIdleTimer();
  }

  /** `touchend` fires on the element where the touch began, even if that row has been removed. */
  #touch(origin: EventTarget): void {
    const endTouch = (event: Event): void => {
      this.#touching = (event as TouchEvent).touches?.length > 0;
      this.#restartIdleTimer();
      for (const type of TOUCH_ENDS) origin.removeEventListener(type, endTouch);
    };
    for (const type of TOUCH_ENDS) origin.addEventListener(type, endTouch);
    // A touch stops the momentum anyway. Sync now, or repeated flicks could run out of track.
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
