import type { ReactiveElement } from '@lit/reactive-element';
import { createElement } from '../dom/create-element.js';
import { reserveSpace } from '../lazy/reserve-space.js';
import { setAttributes } from '../dom/set-attributes.js';
import { childrenOf } from '../dom/watch-children.js';
import { firstUrl, sourceKey, type ImageSource } from './image-source.js';

/** The `<lazy-img>` whose attributes the image takes. */
export interface PictureHost extends ReactiveElement, ImageSource {
  sizes?: string;
  alt?: string;
  width?: number;
  height?: number;
  placeholder?: string;
  referrerPolicy?: string;
  fetchPriority?: string;
  decoding?: string;
  eager: boolean;
}

const AUTO = /^\s*auto\b/i;

/** One for the page, for the images whose `sizes` is `auto`. */
let resizes: ResizeObserver | undefined;

/** The image in a `<lazy-img>`. It mirrors its host, but has sources only once applied. */
export class Picture {
  readonly img = createElement('img', { part: 'img' });

  readonly #host: PictureHost;
  readonly #onError: () => void;
  /** Made for the first download, since it would double the cost of a long page's images. */
  #picture?: HTMLPictureElement;
  /** The copies of the host's `<source>` children. Undefined while nothing is applied. */
  #copies?: HTMLSourceElement[];

  constructor(host: PictureHost, onError: () => void) {
    this.#host = host;
    this.#onError = onError;
  }

  /** One of the image's URLs, which names its lane. Empty if it has none. */
  get url(): string {
    return firstUrl(this.#host, this.#sources);
  }

  /** Everything that decides which file is shown. Empty if there is none. */
  get key(): string {
    return sourceKey(this.#host, this.#sources);
  }

  get #sources(): HTMLSourceElement[] {
    return childrenOf(this.#host, 'source');
  }

  /** Starts the download. Safari fetches at each step, so the best choices are given first. */
  apply(): void {
    const { src, srcset, crossOrigin, referrerPolicy, decoding } = this.#host;
    this.#picture ??= this.#wrap();
    this.#copies ??= this.#sources.map((source) => source.cloneNode() as HTMLSourceElement);
    setAttributes(this.img, { crossOrigin, referrerPolicy, decoding });
    this.refresh();
    this.img.before(...this.#copies);
    setAttributes(this.img, { srcset, src });
  }

  /** Drops the image and aborts its download, undoing `apply` in reverse. */
  clear(): void {
    if (!this.#copies) return;
    setAttributes(this.img, { src: null, srcset: null });
    for (const copy of this.#copies.reverse()) copy.remove();
    this.#copies = undefined;
    this.img.className = '';
    // Chromium holds on to an image that loses its source out of the document, until its next removal.
    if (!this.#host.isConnected) this.#picture!.remove();
  }

  /** Brings everything but the sources up to date. */
  refresh(): void {
    setAttributes(this.img, { alt: this.#host.alt });
    const sources = this.#sources;
    const chosen = sources.find(({ media }) => matchMedia(media).matches);
    const { naturalWidth: width, naturalHeight: height } = this.img;
    const natural = this.#copies && width ? { width, height } : undefined;
    reserveSpace(this.#host, chosen?.width ? chosen : this.#host, natural);
    const picture = this.#picture;
    if (picture && !picture.parentNode && this.#host.isConnected)
      this.#host.shadowRoot!.prepend(picture);
    if (picture || this.#host.placeholder)
      (picture ?? this.img).style.background = this.#background;
    if (picture) this.#resolveSizes(sources);
  }

  #wrap(): HTMLPictureElement {
    const { img } = this;
    const picture = createElement('picture');
    img.replaceWith(picture);
    picture.append(img);
    img.addEventListener('error', this.#onError);
    // After a resize the browser may turn to a file of another shape.
    img.addEventListener('load', () => this.#copies && this.refresh());
    return picture;
  }

  get #background(): string {
    const placeholder = this.#host.placeholder?.trim();
    if (!placeholder) return '';
    const layer = `${placeholder} center/cover`;
    if (CSS.supports('background', layer)) return layer;
    // A placeholder that has to be fetched is as lazy as the image.
    const isDue = this.#copies || /^data:/i.test(placeholder);
    return isDue ? `url("${CSS.escape(placeholder)}") center/cover` : '';
  }

  /** Browsers know `auto` only with their own lazy loading, if at all. */
  #resolveSizes(sources: HTMLSourceElement[]): void {
    const host = this.#host;
    const inherited = AUTO.test(host.sizes ?? '') ? host.sizes : undefined;
    const lists = [host.sizes, ...sources.map(({ sizes }) => sizes || inherited)];
    const isAuto = this.#copies && host.isConnected && lists.some((list) => AUTO.test(list ?? ''));
    if (isAuto) {
      resizes ??= new ResizeObserver((entries) => {
        // An update may resize the host, which inside this callback is reported as an error.
        requestAnimationFrame(() => {
          for (const { target } of entries) (target as PictureHost).requestUpdate();
        });
      });
      resizes.observe(host);
    } else {
      resizes?.unobserve(host);
    }
    if (!this.#copies || !host.isConnected) return;
    // A hidden image has no width, and goes by the rest of its list.
    const width = isAuto && this.img.clientWidth ? `${this.img.clientWidth}px` : '';
    [this.img, ...this.#copies].forEach((element, index) =>
      setAttributes(element, { sizes: lists[index]?.replace(AUTO, width) }),
    );
  }
}
