import { wait } from '../../core/async/wait.js';
import { navigationTiming } from '../dom/navigation-timing.js';

/** Milliseconds to wait for a script, which may be stuck or may never be loaded at all. */
const SCRIPT_PATIENCE = 3000;

/** Kept, so that a script that is stuck is waited for once. */
let deferredScripts: Promise<unknown> | undefined;

function documentEvent(type: string): Promise<unknown> {
  return new Promise((resolve) => document.addEventListener(type, resolve, { once: true }));
}

/** Resolves to true once `ready` does, or to false if that takes too long. */
function inTime(ready: Promise<unknown>): Promise<boolean> {
  const timer = new AbortController();
  void ready.then(() => timer.abort());
  return wait(SCRIPT_PATIENCE, { signal: timer.signal }).then(
    () => false,
    () => true,
  );
}

/** Resolves once the parser has reached the end of the document. */
export async function documentParsed(): Promise<void> {
  if (document.readyState === 'loading') await documentEvent('readystatechange');
}

/** Resolves once the page's module and `defer` scripts have run. Gives nothing if they have. */
export function deferredScriptsRun(): Promise<unknown> | undefined {
  if (document.readyState === 'complete') return undefined;
  if (navigationTiming()?.domContentLoadedEventStart !== 0) return undefined;
  return (deferredScripts ??= documentParsed().then(() =>
    inTime(documentEvent('DOMContentLoaded')),
  ));
}

/** Resolves to true once the tag is defined, or to false if its script does not come in time. */
export function tagDefined(tag: string): Promise<boolean> {
  return inTime(customElements.whenDefined(tag));
}
