import { css, type PropertyDeclarations, type PropertyValues } from '@lit/reactive-element';
import { errorBox } from '../lazy/error-box.js';
import { requestMedia } from '../lazy/request-media.js';
import { LazyElement } from '../lazy/lazy-element.js';
import { mediaStyles } from '../lazy/media-styles.js';
import { flag, keyword, pixels } from '../base/settings.js';
import type { LoadOptions, LoadState } from '../lazy/visibility-controller.js';
import { watchChildren } from '../dom/watch-children.js';
import { FAR, VISIBLE } from '../lazy/zones.js';
import { Translator } from '../messages/translator.js';
import { Player } from './player.js';

declare global {
  interface HTMLElementTagNameMap {
    'lazy-video': LazyVideo;
  }
}

/**
 * A video that fetches nothing until it is near, and lets go of its download when it is far.
 *
 * @tag lazy-video
 * @attr {string} src - The video's URL. `<source>` and `<track>` children work as in `<video>`.
 * @attr {string} poster - An image shown until it plays, fetched only when near.
 * @attr {number} width - The width in pixels, unless CSS sets one.
 * @attr {number} height - With `width`, gives the shape that is reserved until it loads.
 * @attr {boolean} autoplay - Plays while visible, unless the viewer has paused it.
 * @attr {'metadata' | 'none' | 'auto'} [preload=metadata] - How much is fetched once near.
 * @attr {boolean} eager - Loads at once, and is never released.
 * @attr {boolean} controls - As on `<video>`.
 * @attr {boolean} loop - As on `<video>`.
 * @attr {boolean} muted - As on `<video>`. Browsers autoplay only muted video.
 * @attr {boolean} playsinline - As on `<video>`.
 * @attr {string} crossorigin - As on `<video>`.
 * @attr {string} controlslist - As on `<video>`.
 * @attr {boolean} disablepictureinpicture - As on `<video>`.
 * @attr {boolean} disableremoteplayback - As on `<video>`.
 * @fires {CustomEvent} lazy-load - The video can be played: at first, and after each release.
 * @fires {CustomEvent<{ error: Error }>} lazy-error - Every attempt has failed, or playback has.
 * @slot error - Shown after a failure.
 * @csspart video - The `<video>`.
 * @csspart error - The box around the `error` slot.
 * @cssState loading - The download has been asked for.
 * @cssState loaded - The video can be played.
 * @cssState error - Every attempt has failed, or playback has.
 */
export class LazyVideo extends LazyElement {
  static override properties: PropertyDeclarations = {
    src: {},
    poster: {},
    width: pixels(undefined),
    height: pixels(undefined),
    autoplay: flag(),
    preload: keyword('metadata', 'none', 'auto'),
    controls: flag(),
    loop: flag(),
    muted: flag(),
    playsInline: { ...flag(), attribute: 'playsinline' },
    crossOrigin: {},
    controlsList: {},
    disablePictureInPicture: { ...flag(), attribute: 'disablepictureinpicture' },
    disableRemotePlayback: { ...flag(), attribute: 'disableremoteplayback' },
  };

  static override styles = [
    mediaStyles,
    css`
      :host(:state(error)) video {
        visibility: hidden;
      }
    `,
  ];

  /** The video's URL. */
  declare src?: string;
  /** The poster's URL. */
  declare poster?: string;
  /** The width in pixels, unless CSS sets one. */
  declare width?: number;
  /** With `width`, the shape that is reserved until it loads. */
  declare height?: number;
  /** Plays while visible, unless the viewer has paused it. */
  declare autoplay: boolean;
  /** How much is fetched once near. */
  declare preload: 'metadata' | 'none' | 'auto';
  /** Shows the browser's controls. */
  declare controls: boolean;
  /** Starts again at the end. */
  declare loop: boolean;
  /** Turns the sound off. */
  declare muted: boolean;
  /** Keeps an iPhone from playing it full screen. */
  declare playsInline: boolean;
  /** The CORS mode. */
  declare crossOrigin?: string;
  /** The controls to leave out. */
  declare controlsList?: string;
  /** Offers no picture-in-picture. */
  declare disablePictureInPicture: boolean;
  /** Offers no casting. */
  declare disableRemotePlayback: boolean;

  readonly #player = new Player(this, (error) => {
    if (this.visibility.state === 'loaded') this.visibility.reset('error', error);
    else this.#failAttempt?.(error);
  });
  readonly #translator = new Translator(this);
  #failAttempt?: (error: Error) => void;
  /** Everything that decides which file is played. Empty while there is no source. */
  #key = '';
  /** False once autoplay has played it, until autoplay pauses it: any other pause is left alone. */
  #mayAutoplay = true;
  /** Counts the calls of `pause`, each of which overrules a `play` that is still loading. */
  #pauses = 0;

  constructor() {
    super();
    this.video.addEventListener('pause', () => this.zoneChanged());
  }

  /** The `<video>` inside, for its media events and the rest of its API. */
  get video(): HTMLVideoElement {
    return this.#player.video;
  }

  /** Plays, loading first if need be. */
  async play(): Promise<void> {
    const pauses = this.#pauses;
    // Until the update, the state may be that of a source which has just been replaced.
    const isReady = this.visibility.state === 'loaded' && !this.isUpdatePending;
    if (!isReady && !(await this.load())) {
      throw new Error('<lazy-video> cannot play, as it has not loaded');
    }
    if (pauses !== this.#pauses) {
      throw new DOMException('<lazy-video> was paused before it could play', 'AbortError');
    }
    return this.video.play();
  }

  /** Pauses as the viewer would, so that autoplay leaves it paused. */
  pause(): void {
    this.#pauses++;
    this.#mayAutoplay = false;
    this.video.pause();
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    const player = this.#player;
    if (!this.hasUpdated) {
      this.renderRoot.append(player.video);
      watchChildren(this);
    }
    // Only a change is passed on, or any update would undo the viewer's own choice.
    if (changed.has('muted')) player.video.muted = this.muted;
    const { key } = player;
    if (key !== this.#key) {
      this.#key = key;
      this.#mayAutoplay = true;
      player.clear();
      this.visibility.reset(key ? 'waiting' : 'empty');
    }
    player.refresh();
    if (changed.has('autoplay')) this.#autoplay();
  }

  protected override detached(): void {
    super.detached();
    if (this.visibility.state === 'loaded') this.visibility.reset('waiting');
  }

  protected override get url(): string {
    return this.#player.url;
  }

  protected override get followsLoaded(): boolean {
    return true;
  }

  protected override zoneChanged(): void {
    this.#autoplay();
    const { state, zone } = this.visibility;
    if (state !== 'loaded' || zone !== FAR || this.eager) return;
    if (this.video.paused && !this.#isFloating) this.visibility.reset('waiting');
  }

  protected override async download(options: LoadOptions): Promise<void> {
    const player = this.#player;
    if (!player.url) return player.apply();
    const attempt = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        player.release();
        player.apply();
        if (this.preload === 'none') return resolve(undefined);
        // A browser that is saving data suspends before it has the metadata.
        player.video.onloadedmetadata = player.video.onsuspend = resolve;
        this.#failAttempt = reject;
      });
    await requestMedia(this.visibility, options, attempt);
  }

  protected override hurry(isPrinting: boolean): void {
    // The poster is what is printed, and a browser prints only the images that it knows of by then.
    if (isPrinting && this.poster) this.video.poster = this.poster;
  }

  protected override entered(state: LoadState): void {
    if (state === 'waiting' || state === 'error') {
      if (!this.video.paused) this.#mayAutoplay = true;
      this.#player.release();
    }
    if (state === 'loaded' && this.visibility.zone === VISIBLE) this.#autoplay();
  }

  protected override createErrorBox(): HTMLElement {
    return errorBox(this.#translator.node('videoFailed'));
  }

  /** Whether it is being watched away from its place in the page. */
  get #isFloating(): boolean {
    return (this.renderRoot as ShadowRoot).pictureInPictureElement === this.video;
  }

  #autoplay(): void {
    const { video } = this;
    const { state, zone } = this.visibility;
    if (!this.autoplay || state !== 'loaded') return;
    if (zone === VISIBLE) {
      // Where the browser refuses to play unasked, the poster and the controls remain.
      if (this.#mayAutoplay) video.play().catch(() => {});
      this.#mayAutoplay = false;
    } else if (!video.paused && !this.#isFloating) {
      this.#mayAutoplay = true;
      video.pause();
    }
  }
}
