import type { LoadOptions, LoadState } from '../lazy/visibility-controller.js';

/** One of the two forms of `<lazy-img>`: with an image of its own, or around the page's. */
export interface ImageForm {
  readonly img: HTMLImageElement;
  /** One of the image's URLs, which tells its origin. */
  readonly url: string;
  /** Takes up what has changed in the host or its children. */
  update(): void;
  attached?(): void;
  detached?(): void;
  download(options: LoadOptions): Promise<void>;
  entered?(state: LoadState): void;
  /** The image is wanted now, wherever it is. */
  hurry(isPrinting: boolean): void;
  /** The host has changed to the other form, or to another image. */
  dispose(): void;
}
