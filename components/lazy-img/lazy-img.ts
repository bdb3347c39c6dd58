import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { scheduler } from '../../core/scheduler/shared-scheduler.js';
import { LazyElement } from '../lazy/lazy-element.js';
import { mediaStyles } from '../lazy/media-styles.js';
import { pixels } from '../base/settings.js';
import type { LoadOptions, LoadState } from '../lazy/visibility-controller.js';
import { watchChildren } from '../dom/watch-children.js';
import { VISIBLE } from '../lazy/zones.js';
import { Picture } from './picture.js';
import { forget, isRecent, remember } from './recent-images.js';
import { styles } from './styles.js';

export { loadAll } from '../lazy/visibility-controller.js';

declare global {
  interface HTMLElementTagNameMap {
    'lazy-img': LazyImg;
  }
}

/**
 * An image that loads when it is about to be seen, with what is on screen first.
 *
 * @tag lazy-img
 * @attr {string} src - The image's URL.
 * @attr {string} srcset - Candidates by width or density, as on `<img>`.
 * @attr {string} sizes - As on `<img>`. `auto` means the element's own width, in every browser.
 * @attr {string} alt - The text alternative, also shown if the image fails.
 * @attr {number} width - With `height`, reserves the image's space and shape, in pixels.
 * @attr {number} height - With `width`, reserves the image's space and shape, in pixels.
 * @attr {string} placeholder - A colour, a gradient or a tiny image's URL, shown until it loads.
 * @attr {boolean} eager - Loads at once with no fade, for the hero image.
 * @attr {string} crossorigin - As on `<img>`. Needed only to read the pixels.
 * @attr {string} referrerpolicy - As on `<img>`.
 * @attr {string} fetchpriority - As on `<img>`. Without it, `high` on screen and `low` ahead.
 * @attr {string} decoding - As on `<img>`.
 * @fires {CustomEvent} lazy-load - The image is shown.
 * @fires {CustomEvent<{ error: Error }>} lazy-error - Every attempt has failed.
 * @slot error - Shown after the last attempt fails, in place of the `alt` text.
 * @csspart img - The `<img>`.
 * @csspart error - The box around the `error` slot.
 * @cssprop [--lazy-fade=200ms] - How long the image takes to fade in.
 * @cssState loading - The download has been asked for.
 * @cssState loaded - The image is shown.
 * @cssState error - Every attempt has failed.
 */
export class LazyImg extends LazyElement {
  /** Lets a list reuse the element for another row, since nothing outlives a change of source. */
  static readonly reusable = true;

  static override properties: PropertyDeclarations = {
    src: {},
    srcset: {},
    sizes: {},
    alt: {},
    width: pixels(undefined),
    height: pixels(undefined),
    placeholder: {},
    crossOrigin: {},
    referrerPolicy: {},
    fetchPriority: {},
    decoding: {},
  };

  static override styles = [mediaStyles, styles];

  /** The image's URL. */
  declare src?: string;
  /** Candidates by width or density. */
  declare srcset?: string;
  /** The image's width in the layout, or `auto`. */
  declare sizes?: string;
  /** The text alternative. */
  declare alt?: string;
  /** The natural width in pixels. */
  declare width?: number;
  /** The natural height in pixels. */
  declare height?: number;
  /** A colour, a gradient or a tiny image's URL. */
  declare placeholder?: string;
  /** The CORS mode. */
  declare crossOrigin?: string;
  /** The referrer policy. */
  declare referrerPolicy?: string;
  /** The browser's own priority for the download. */
  declare fetchPriority?: string;
  /** Whether decoding may follow the paint. */
  declare decoding?: string;

  readonly #picture = new Picture(this, () => this.#lost());
  /** Everything that decides which file is shown. Empty while there is no source. */
  #key = '';
  /** What the `error` slot falls back to. */
  #altText?: Text;

  /** The `<img>` inside, for `currentSrc`, `naturalWidth` or drawing on a canvas. */
  get img(): HTMLImageElement {
    return this.#picture.img;
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const picture = this.#picture;
    if (!this.hasUpdated) {
      this.renderRoot.append(picture.img);
      watchChildren(this);
    }
    const { key } = picture;
    const isNew = key !== this.#key;
    this.#key = key;
    if (isNew) {
      const seen = isRecent(key);
      picture.clear();
      if (seen) picture.apply();
      this.visibility.reset(seen ? 'loaded' : key ? 'waiting' : 'empty');
    }
    picture.refresh();
    if (this.#altText) this.#altText.data = this.alt ?? '';
  }

  protected override detached(): void {
    super.detached();
    this.#picture.refresh();
  }

  protected override async download(options: LoadOptions): Promise<void> {
    const picture = this.#picture;
    const { img } = picture;
    const url = new URL(picture.url, this.baseURI);
    img.setAttribute(
      'fetchpriority',
      this.fetchPriority ?? (options.priority > 0 ? 'high' : 'low'),
    );
    const attempt = ({ signal }: { signal: AbortSignal }): Promise<unknown> =>
      new Promise((resolve, reject) => {
        img.onload = resolve;
        img.onerror = () => {
          reject(new Error(`The image ${img.currentSrc || url.href} failed to load`));
          picture.clear();
        };
        signal.onabort = () => {
          reject(signal.reason);
          // A large image that is arriving when its time is up carries on in the next attempt.
          if (!options.signal.aborted && !img.naturalWidth) picture.clear();
        };
        img.className = this.eager ? 'eager' : '';
        if (!img.naturalWidth) picture.apply();
        else if (img.complete) resolve(img);
      });
    await scheduler.schedule(url, attempt, { ...options, media: true });
    options.signal.throwIfAborted();
    remember(this.#key, img);
    if (this.visibility.zone === VISIBLE) img.className ||= 'fade';
  }

  protected override show(state: LoadState, outcome?: unknown): void {
    if (state === 'waiting' || state === 'error') this.#picture.clear();
    if (state !== 'loading') this.img.onload = this.img.onerror = null;
    this.#altText = state === 'error' ? new Text(this.alt ?? '') : undefined;
    super.show(state, outcome, this.#altText);
  }

  /** After a resize the browser may turn to another file by itself, and that one may fail. */
  #lost(): void {
    if (this.visibility.state !== 'loaded') return;
    forget(this.#key);
    this.visibility.reset('waiting');
  }
}
