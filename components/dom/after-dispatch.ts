import { systemClock } from '../../core/timing/clock.js';

/**
 * Calls back once the page's own listeners have had `event`, which is being dispatched. React
 * listens at its root, and reacting before it does would show it a control that it has reset.
 */
export function afterDispatch(event: Event, callback: () => void): void {
  const last = event.composedPath().at(-1);
  const finish = (heard = event): void => {
    if (heard !== event) return;
    stopTimer();
    last?.removeEventListener(event.type, finish);
    callback();
  };
  // The event may be stopped on its way up.
  const stopTimer = systemClock.after(0, finish);
  last?.addEventListener(event.type, finish);
}
