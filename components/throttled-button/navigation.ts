import { systemClock } from '../../core/timing/clock.js';
import { afterDispatch } from '../dom/after-dispatch.js';

export interface NavigationOptions {
  /** The longest that a navigation counts as pending, in milliseconds. */
  timeout: number;
  /** The click that is about to submit the form. */
  click: MouseEvent;
  onChange: (pending: boolean) => void;
  signal: AbortSignal;
}

/**
 * Reports when `form` has posted and the page is waiting to be replaced by the answer, and when
 * that wait has ended with the page still here.
 *
 * Browsers say nothing when the answer is a 204 or a download: to a script, that looks like a
 * server that has yet to answer. So the wait also ends after `timeout`, and when the reader edits
 * the form, since the next submission is then no duplicate. A GET is safe to repeat, and is not
 * watched at all.
 */
export function watchNavigation(form: HTMLFormElement, options: NavigationOptions): void {
  const { timeout, click, onChange, signal } = options;
  const capturing = { capture: true, signal };
  /** Set while a navigation is pending. */
  let stopTimer: (() => void) | undefined;

  const begin = (): void => {
    if (!timeout || signal.aborted) return;
    stopTimer?.();
    stopTimer = systemClock.after(timeout, end);
    onChange(true);
  };
  const end = (): void => {
    if (!stopTimer) return;
    stopTimer();
    stopTimer = undefined;
    onChange(false);
  };

  // With one of these keys down, browsers show the answer in a new tab or window.
  const opensTab = click.ctrlKey || click.metaKey || click.shiftKey;
  const onSubmit = (event: SubmitEvent): void =>
    afterDispatch(event, () => {
      if (!event.defaultPrevented && !opensTab && postsToThisPage(form, event.submitter)) begin();
    });
  const onKeyDown = (event: KeyboardEvent): void => {
    // Escape stops a navigation, which only Chromium reports.
    if (event.key === 'Escape') afterDispatch(event, () => event.defaultPrevented || end());
  };
  form.addEventListener('submit', onSubmit, capturing);
  form.addEventListener('input', (event) => event.isTrusted && end(), capturing);
  addEventListener('keydown', onKeyDown, capturing);
  signal.addEventListener('abort', end);
  followNavigationApi(form, begin, end, signal);
}

/** Whether submitting `form` sends a POST whose answer replaces this page. */
function postsToThisPage(form: HTMLFormElement, submitter: HTMLElement | null): boolean {
  // A field named "action", "method" or "target" hides the form's property of that name.
  const read = (name: string): string | null | undefined =>
    (submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name))?.toLowerCase();
  const target = read('target') ?? document.querySelector<HTMLBaseElement>('base[target]')?.target;
  return (
    form.isConnected &&
    read('method') === 'post' &&
    !read('action')?.startsWith('mailto:') &&
    ['', '_self', '_parent', '_top', window.name.toLowerCase()].includes(target ?? '')
  );
}

/**
 * Where the browser has the Navigation API, it also tells of `form.submit()`, which fires no
 * `submit` event, and of a navigation that is stopped or that a router has handled.
 */
function followNavigationApi(
  form: HTMLFormElement,
  begin: () => void,
  end: () => void,
  signal: AbortSignal,
): void {
  /** The latest navigation, if it is the form's POST. */
  let post: NavigateEvent | undefined;
  const onNavigate = (event: NavigateEvent): void => {
    const source = event.sourceElement as HTMLButtonElement | null;
    post = event.formData && (source?.form ?? source) === form ? event : undefined;
    if (post) begin();
  };
  const onFinish = (): void => {
    // `history.replaceState()` reports the POST as aborted although it goes on, and then fires its
    // own `navigate` event. Waiting for a task tells that from a real stop.
    const finished = post;
    if (finished) systemClock.after(0, () => finished === post && end());
  };
  window.navigation?.addEventListener('navigate', onNavigate, { signal });
  for (const type of ['navigateerror', 'navigatesuccess'])
    window.navigation?.addEventListener(type, onFinish, { signal });
}
