import { IS_PROGRESSING } from '../../core/scheduler/attempt.js';
import { requestMedia } from '../lazy/request-media.js';
import type {
  LoadOptions,
  LoadState,
  VisibilityController,
} from '../lazy/visibility-controller.js';
import { VISIBLE } from '../lazy/zones.js';
import type { ImageForm } from './image-form.js';
import { loadError } from './image-source.js';
import { Picture, type PictureHost } from './picture.js';
import { forget, isRecent, remember } from './recent-images.js';

/** The image of a `<lazy-img src>`, which lives in the shadow root and has no source until its turn. */
export class OwnImage implements ImageForm {
  readonly #host: PictureHost;
  readonly #visibility: VisibilityController;
  readonly #picture: Picture;
  #key?: string;
  /** The file that was last asked for, which the `<img>` forgets when it is cleared. */
  #failedUrl = '';

  constructor(host: PictureHost, visibility: VisibilityController) {
    this.#host = host;
    this.#visibility = visibility;
    this.#picture = new Picture(host, () => this.#lost());
  }

  get img(): HTMLImageElement {
    return this.#picture.img;
  }

  get url(): string {
    return this.#failedUrl || this.#picture.url;
  }

  update(): void {
    const picture = this.#picture;
    const { key } = picture;
    if (key !== this.#key) {
      this.#key = key;
      this.#failedUrl = '';
      const seen = isRecent(key);
      picture.clear();
      if (seen) picture.apply();
      this.#visibility.reset(seen ? 'loaded' : key ? 'waiting' : 'empty');
    }
    picture.refresh();
  }

  async download(options: LoadOptions): Promise<void> {
    const { img } = this;
    // A photo has a size from its first bytes on, and is then given all the time that it needs.
    const isProgressing = (): boolean => options[IS_PROGRESSING]() || img.naturalWidth > 0;
    await requestMedia(
      this.#visibility,
      { ...options, [IS_PROGRESSING]: isProgressing },
      (signal) => this.#attempt(signal, options.signal),
    );
    options.signal.throwIfAborted();
    this.#picture.refresh();
    remember(this.#key!, img);
    if (this.#visibility.zone === VISIBLE) img.className ||= 'fade';
  }

  entered(state: LoadState): void {
    if (state === 'waiting' || state === 'error') this.#picture.clear();
    if (state !== 'loading') this.img.onload = this.img.onerror = null;
  }

  /** A browser prints only the images that it knows of by then, so there is no time to queue. */
  hurry(isPrinting: boolean): void {
    if (isPrinting) this.#picture.apply();
  }

  dispose(): void {
    this.#picture.clear();
    this.#picture.refresh();
  }

  #attempt(signal: AbortSignal, download: AbortSignal): Promise<unknown> {
    const picture = this.#picture;
    const { img } = this;
    const { eager, fetchPriority } = this.#host;
    return new Promise((resolve, reject) => {
      // Printing may have started it ahead of its turn.
      if (img.complete && img.naturalWidth) return resolve(img);
      if (img.complete) picture.clear();
      img.onload = resolve;
      img.onerror = () => {
        this.#failedUrl = img.currentSrc;
        reject(loadError(this.url));
        picture.clear();
      };
      signal.onabort = () => download.aborted || picture.clear();
      const isUrgent = this.#visibility.priority > 0;
      img.setAttribute('fetchpriority', fetchPriority ?? (isUrgent ? 'high' : 'low'));
      img.className = eager ? 'eager' : '';
      picture.apply();
    });
  }

  /** After a resize the browser may turn to another file by itself, and that one may fail. */
  #lost(): void {
    if (this.#visibility.state !== 'loaded') return;
    forget(this.#key!);
    this.#visibility.reset('waiting');
  }
}
