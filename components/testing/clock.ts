import { systemClock } from '../../core/timing/clock.js';

/** Whole milliseconds, so that advancing fake timers by exactly a delay is always enough. */
let time = 0;
let lastReading = 0;

function now(): number {
  const reading = Math.floor(performance.now());
  time += Math.max(0, reading - lastReading);
  lastReading = reading;
  return time;
}

/** Moves the library's time forward without running any timer. */
export function skipTime(milliseconds: number): void {
  time += milliseconds;
}

/**
 * Keeps the library's time from going back. Fake timers start `performance.now()` again from 0, or
 * leave it alone and fire their timers early by its measure.
 */
export function installClock(): void {
  const original = { ...systemClock };
  systemClock.now = now;
  systemClock.after = (delay, callback) => {
    const due = now() + Math.ceil(delay);
    return original.after(delay, () => {
      time = Math.max(now(), due);
      callback();
    });
  };
}
