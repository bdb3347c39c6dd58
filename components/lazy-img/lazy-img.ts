import { adoptStyles, type PropertyDeclarations, type PropertyValues } from '@lit/reactive-element';
import { pixels } from '../base/settings.js';
import { createElement } from '../dom/create-element.js';
import { watchChildren } from '../dom/watch-children.js';
import { errorBox } from '../lazy/error-box.js';
import { LazyElement } from '../lazy/lazy-element.js';
import { mediaStyles } from '../lazy/media-styles.js';
import type { LoadOptions, LoadState } from '../lazy/visibility-controller.js';
import type { ImageForm } from './image-form.js';
import { OwnImage } from './own-image.js';
import { adoptPageStyles } from './page-styles.js';
import { styles } from './styles.js';
import { findWrapped, WrappedImage } from './wrapped-image.js';

export { loadAll } from '../lazy/visibility-controller.js';

declare global {
  interface HTMLElementTagNameMap {
    'lazy-img': LazyImg;
  }
}

/**
 * An image that loads when it is about to be seen, with what is on screen first. Wrap it around an
 * ordinary `<img>` or `<picture>`, or give it an image's attributes.
 *
 * @tag lazy-img
 * @attr {string} src - The image's URL.
 * @attr {string} srcset - Candidates by width or density, as on `<img>`.
 * @attr {string} sizes - As on `<img>`. `auto` means the element's own width, in every browser.
 * @attr {string} alt - The text alternative, also shown if the image fails.
 * @attr {number} width - The width in pixels, unless CSS sets one.
 * @attr {number} height - With `width`, gives the shape that is reserved until it loads.
 * @attr {string} placeholder - A colour, a gradient or a tiny image's URL, shown until it loads.
 * @attr {boolean} eager - Loads at once with no fade, wherever it is.
 * @attr {string} crossorigin - As on `<img>`. Needed only to read the pixels.
 * @attr {string} referrerpolicy - As on `<img>`.
 * @attr {string} fetchpriority - As on `<img>`. Without it, `high` on screen and `low` ahead.
 * @attr {string} decoding - As on `<img>`.
 * @fires {CustomEvent} lazy-load - The image is shown.
 * @fires {CustomEvent<{ error: Error }>} lazy-error - Every attempt has failed.
 * @slot - An ordinary `<img>` or `<picture>`, in place of the image attributes.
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
  /** The width in pixels, unless CSS sets one. */
  declare width?: number;
  /** With `width`, the shape that is reserved until it loads. */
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

  #form?: ImageForm;
  /** What the `error` slot falls back to. */
  #altText?: Text;

  /** The `<img>` that is shown, for `currentSrc`, `naturalWidth` or drawing on a canvas. */
  get img(): HTMLImageElement {
    return findWrapped(this) ?? this.#chooseForm().img;
  }

  protected override get url(): string {
    return this.#form!.url;
  }

  protected override get watchesChildren(): boolean {
    return true;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    adoptPageStyles(this);
  }

  /** The shadow root is made only for an image of the element's own. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    if (!this.hasUpdated) watchChildren(this, { deep: true });
    this.#chooseForm().update();
    if (this.#altText) this.#altText.data = this.alt ?? '';
  }

  protected override attached(): void {
    super.attached();
    this.#form!.attached?.();
  }

  protected override detached(): void {
    super.detached();
    this.#form?.update();
    this.#form?.detached?.();
  }

  protected override download(options: LoadOptions): Promise<void> {
    return this.#form!.download(options);
  }

  protected override entered(state: LoadState): void {
    this.#form?.entered?.(state);
  }

  protected override hurry(isPrinting: boolean): void {
    this.#form?.hurry(isPrinting);
  }

  /** A wrapped image shows its own `alt` text. */
  protected override createErrorBox(): HTMLElement | undefined {
    if (this.#form instanceof WrappedImage) return undefined;
    return errorBox((this.#altText = new Text(this.alt ?? '')));
  }

  /** The form that fits the children, which a parser or a framework may add at any time. */
  #chooseForm(): ImageForm {
    const wrapped = findWrapped(this);
    const old = this.#form;
    if (old && (wrapped ? old.img === wrapped : old instanceof OwnImage)) return old;
    old?.dispose();
    this.visibility.box = wrapped ?? this;
    if (wrapped) {
      // A shadow root cannot be removed, so one from before the child came shows just the child.
      this.shadowRoot?.replaceChildren(
        createElement('slot'),
        createElement('slot', { name: 'error' }),
      );
      if (this.shadowRoot) this.shadowRoot.adoptedStyleSheets = [];
      const setHeld = (isHeld: boolean): void => this.setState('held', isHeld);
      const form = (this.#form = new WrappedImage(wrapped, this.visibility, setHeld));
      if (this.isAttached) form.attached();
      return form;
    }
    const form = (this.#form = new OwnImage(this, this.visibility));
    const { shadowRootOptions, elementStyles } = this.constructor as typeof LazyImg;
    const root = this.shadowRoot ?? this.attachShadow(shadowRootOptions);
    root.replaceChildren(form.img);
    adoptStyles(root, elementStyles);
    return form;
  }
}
