import { abortable } from '../../core/async/abortable.js';
import { requestMedia } from '../lazy/request-media.js';
import type {
  LoadOptions,
  LoadState,
  VisibilityController,
} from '../lazy/visibility-controller.js';
import { FAR, VISIBLE } from '../lazy/zones.js';
import { holdOnArrival, release, type Arrival } from './hold.js';
import type { ImageForm } from './image-form.js';
import { firstUrl, loadError, sourceKey } from './image-source.js';

/** The image that a `<lazy-img>` is wrapped around, if it has one. */
export function findWrapped(host: Element): HTMLImageElement | null {
  const first = host.firstElementChild;
  // The usual case is much quicker without the selector.
  if (first instanceof HTMLImageElement && !first.slot) return first;
  return first && host.querySelector('img:not([slot], [slot] *, noscript *)');
}

/**
 * The page's own `<img>` inside a `<lazy-img>`. The browser downloads it, as it would without the
 * wrapper. The `loading` state exempts it from the hold in hold.ts, and a failure is retried here.
 */
export class WrappedImage implements ImageForm, Arrival {
  readonly img: HTMLImageElement;
  readonly setHeld: Arrival['setHeld'];

  readonly #visibility: VisibilityController;
  /** Its sources. Reading them is slow, so it is put off while the image waits far away. */
  #key?: string;
  /** Whether the scheduler has been told that the browser's own attempt failed. */
  #isReported = false;
  /** The `src` that it had when it last loaded. Undefined after a failure. */
  #loadedSrc?: string;
  /** Takes the image's next `load` or `error` event, while a download waits for one. */
  #settle?: (loaded: boolean) => void;

  constructor(
    img: HTMLImageElement,
    visibility: VisibilityController,
    setHeld: Arrival['setHeld'],
  ) {
    this.img = img;
    this.setHeld = setHeld;
    this.#visibility = visibility;
    img.addEventListener('load', this);
    img.addEventListener('error', this);
  }

  get url(): string {
    return this.img.currentSrc || firstUrl(this.img, this.#sources);
  }

  update(): void {
    const { img } = this;
    const visibility = this.#visibility;
    // An image that is not complete has a source, and which one does not matter yet.
    if (this.#key === undefined && !visibility.zone && !img.complete) visibility.reset('waiting');
    else this.#followSources();
    this.#followIfEager();
  }

  entered(state: LoadState): void {
    if (state === 'loaded') this.#loadedSrc = this.img.src;
    if (state !== 'waiting') this.#key ??= sourceKey(this.img, this.#sources);
  }

  attached(): void {
    this.#followIfEager();
    if (this.#visibility.state !== 'loaded') holdOnArrival(this);
  }

  detached(): void {
    release(this);
  }

  async download(options: LoadOptions): Promise<void> {
    const { img } = this;
    const { signal } = options;
    // An SVG with no size of its own may have a `naturalWidth` of 0, so only `decode` can tell.
    const first = this.#isComplete
      ? img.decode().then(
          () => true,
          () => false,
        )
      : this.#outcome(signal);
    if (await first) return;
    await requestMedia(this.#visibility, options, async (attempt) => {
      // The browser's own attempt counts as the first, so that a backoff follows it.
      const isRetry = this.#isReported;
      this.#isReported = true;
      if (isRetry) this.#reload();
      if (!isRetry || !(await this.#outcome(attempt))) throw loadError(this.url);
    });
  }

  hurry(): void {
    if (!this.#isComplete) this.#startNow();
  }

  dispose(): void {
    release(this);
    this.img.removeEventListener('load', this);
    this.img.removeEventListener('error', this);
  }

  handleEvent({ type }: Event): void {
    const loaded = type === 'load';
    const { state } = this.#visibility;
    const settle = this.#settle;
    this.#settle = undefined;
    this.#loadedSrc = loaded ? this.img.src : undefined;
    if (settle && state === 'loading') settle(loaded);
    // The browser has gone ahead by itself, or has turned to another file after a resize.
    else if (loaded && state !== 'loaded') this.#visibility.finish();
    else if (!loaded && state === 'loaded') this.#visibility.reset('waiting');
  }

  /** Firefox calls a lazy image `complete` while it shows its old file and has yet to ask for the new. */
  get #isComplete(): boolean {
    const { complete, currentSrc, src } = this.img;
    return complete && (currentSrc !== this.#loadedSrc || currentSrc === src);
  }

  get #sources(): HTMLSourceElement[] {
    const parent = this.img.parentElement;
    return parent?.localName === 'picture' ? [...parent.querySelectorAll('source')] : [];
  }

  #followSources(): void {
    const { img } = this;
    const key = sourceKey(img, this.#sources);
    if (key === this.#key) return;
    this.#key = key;
    this.#isReported = false;
    const isShown = this.#isComplete && img.naturalWidth > 0;
    this.#visibility.reset(!key ? 'empty' : isShown ? 'loaded' : 'waiting');
  }

  /** An image that is not lazy is on its way, wherever it is. */
  #followIfEager(): void {
    const visibility = this.#visibility;
    if (this.img.loading !== 'lazy' && visibility.state === 'waiting') void visibility.demand(FAR);
  }

  /** Resolves with whether the download that is under way succeeds. */
  #outcome(signal: AbortSignal): Promise<boolean> {
    const outcome = new Promise<boolean>((resolve) => (this.#settle = resolve));
    const settle = this.#settle;
    return abortable(outcome, signal).finally(() => {
      if (this.#settle === settle) this.#settle = undefined;
    });
  }

  /** Writing a source again makes the browser ask for it again. */
  #reload(): void {
    const { img } = this;
    const source = img.hasAttribute('src') || img.srcset ? img : this.#sources[0]!;
    const name = source.hasAttribute('srcset') ? 'srcset' : 'src';
    const value = source.getAttribute(name) ?? '';
    // One in view starts by itself, and Firefox would ask for it twice.
    if (this.#visibility.zone !== VISIBLE) this.#startNow();
    // WebKit repeats its last error unless the value changes. A space leaves the URL the same.
    source.setAttribute(name, `${value} `);
    source.setAttribute(name, value);
  }

  /** Nothing but a change of `loading` starts a lazy image that is far away. It is put back at once. */
  #startNow(): void {
    const { img } = this;
    if (img.loading !== 'lazy') return;
    const written = img.getAttribute('loading')!;
    img.loading = 'eager';
    // Firefox reads it in a microtask, which a change of source may yet queue.
    queueMicrotask(() => queueMicrotask(() => img.setAttribute('loading', written)));
  }
}
