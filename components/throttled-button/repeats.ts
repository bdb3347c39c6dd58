/** The most that the clicks of a double click are taken to be apart, in milliseconds. */
const DOUBLE_CLICK = 1000;

let isEnterRepeating = false;

function trackEnter(event: Event): void {
  const { type, key, repeat } = event as KeyboardEvent;
  isEnterRepeating = type === 'keydown' && key === 'Enter' && repeat;
}

/** Starts to follow the keyboard for `isKeyRepeat`. One set of listeners serves the whole page. */
export function watchKeyRepeat(): void {
  for (const type of ['keydown', 'keyup', 'blur']) addEventListener(type, trackEnter, true);
}

/** Whether a click comes from Enter being held down, on a button or in a field of its form. */
export function isKeyRepeat(click: MouseEvent): boolean {
  return isEnterRepeating && !click.detail;
}

/**
 * Whether a click ends a double click that began on the page before this one, as when a server
 * answers a form at once with the same form. Time stamps count from the start of that navigation.
 */
export function beganOnPreviousPage(click: MouseEvent): boolean {
  return click.detail > 1 && click.timeStamp < DOUBLE_CLICK;
}
