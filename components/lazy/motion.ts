/** Above this many px/ms an element crosses the screen before a download could end. */
const FLING_SPEED = 2;
/** How long a fling must have been over, in ms: a dragged scrollbar rests for a frame or two. */
const SETTLE_TIME = 30;
/** A longer gap between samples, in ms, was mostly rest, and would make a fling look slow. */
const LONGEST_FRAME = 50;

/** Whether moving `distance` px in `elapsed` ms is too fast for anything to be looked at. */
export function isFling(distance: number, elapsed: number): boolean {
  return Math.abs(distance) > FLING_SPEED * Math.min(elapsed, LONGEST_FRAME);
}

/**
 * How an element moves across the screen. Its own position is sampled rather than a scroller's,
 * so it reads alike in nested, horizontal, right-to-left, virtual and transformed containers.
 */
export class Motion {
  /** Whether it is known to move slowly enough to be looked at. */
  calm = false;
  /** Whether it is calm and did not move at all, so that sampling can pause. */
  resting = false;
  /** Which way it last moved: 1 down or right, -1 up or left, 0 if it never has. */
  heading = 0;

  #position = NaN;
  #time = 0;
  #calmFrom: number;
  #wasVisible = false;
  #exitHeading?: number;

  /** `arrival` is when it came in from afar, if it did: that may have been a step of a fling. */
  constructor(arrival = -Infinity) {
    this.#calmFrom = arrival + SETTLE_TIME;
  }

  /** Whether it has left the screen, and the reader has not turned back. */
  get receding(): boolean {
    return this.heading === this.#exitHeading;
  }

  sample({ x, y }: { x: number; y: number }, visible: boolean, time: number): void {
    const step = x + y - this.#position;
    if (isFling(step, time - this.#time)) {
      this.#calmFrom = time + SETTLE_TIME;
    }
    if (step) this.heading = Math.sign(step);
    if (this.#wasVisible) this.#exitHeading = this.heading;
    this.calm = !Number.isNaN(step) && time >= this.#calmFrom;
    this.resting = this.calm && !step;
    this.#position = x + y;
    this.#time = time;
    this.#wasVisible = visible;
  }
}
