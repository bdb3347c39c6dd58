import { executeServerCommand } from '@web/test-runner-commands';

const { userAgent } = navigator;

/** The engine that this test runs in: `chromium`, `firefox` or `webkit`. */
export const engine = /Firefox/.test(userAgent)
  ? 'firefox'
  : /Chrome/.test(userAgent)
    ? 'chromium'
    : 'webkit';

/**
 * Mocha's `it`, skipped in the engines that are given a reason.
 * @example itExcept({ webkit: 'it goes on downloading' })('aborts the download', async () => {});
 */
export function itExcept(reasons) {
  const reason = reasons[engine];
  return reason ? (title) => it.skip(`${title} (not in ${engine}: ${reason})`) : it;
}

/** Turns a real mouse wheel over a point of the viewport. */
export function sendWheel({ position, deltaX = 0, deltaY = 0 }) {
  return executeServerCommand('send-wheel', { position, deltaX, deltaY });
}
