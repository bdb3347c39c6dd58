import { createElement } from '../dom/create-element.js';
import { reserveSpace, type Size } from '../lazy/reserve-space.js';
import { setAttributes } from '../dom/set-attributes.js';
import { childrenOf } from '../dom/watch-children.js';

/** The `<lazy-video>` whose attributes the video takes. */
interface PlayerHost extends Element, Size {
  src?: string;
  poster?: string;
  preload: string;
  controls: boolean;
  loop: boolean;
  playsInline: boolean;
  crossOrigin?: string;
  controlsList?: string;
  disablePictureInPicture: boolean;
  disableRemotePlayback: boolean;
}

const markupOf = (elements: Element[]): string => elements.map((each) => each.outerHTML).join('');
const copiesOf = (elements: Element[]): Node[] => elements.map((each) => each.cloneNode());

/** The `<video>` in a `<lazy-video>`. It mirrors its host, but has sources only once applied. */
export class Player {
  readonly video = createElement('video', { part: 'video' });

  readonly #host: PlayerHost;
  #applied = false;
  #tracks = '';
  /** Where a released video was, and how large. */
  #kept?: { time: number; width: number; height: number };

  /** `onError` is called when there is no source left to try, or playback has broken off. */
  constructor(host: PlayerHost, onError: (error: Error) => void) {
    const { video } = this;
    this.#host = host;
    const listener = ({ target }: Event): void => {
      if (!this.#applied || (target !== video && target !== childrenOf(video, 'source').pop()))
        return;
      onError(new Error(`The video ${this.url} failed to load`, { cause: video.error }));
    };
    // The errors of `<source>` elements do not bubble.
    video.addEventListener('error', listener, { capture: true });
    video.addEventListener('loadedmetadata', () => this.refresh());
    video.addEventListener('resize', () => this.refresh());
  }

  /** One of the video's URLs, which names its lane. Empty if it has none. */
  get url(): string {
    const sources = childrenOf(this.#host, 'source');
    return `${this.#host.src ?? ''}`.trim() || (sources.find(({ src }) => src)?.src ?? '');
  }

  /** Everything that decides which file is played. Empty if there is nothing to show. */
  get key(): string {
    const { poster, crossOrigin } = this.#host;
    const sources = markupOf(childrenOf(this.#host, 'source'));
    return this.url ? JSON.stringify([this.url, crossOrigin, sources]) : (poster ?? '');
  }

  /** Starts the download, from where the video was when it was released. */
  apply(): void {
    const { video } = this;
    this.#applied = true;
    this.refresh();
    if (this.#host.src?.toString().trim()) video.src = this.url;
    else video.prepend(...copiesOf(childrenOf(this.#host, 'source')));
    if (this.#kept?.time) video.currentTime = this.#kept.time;
  }

  /** Ends the download and frees the decoder. */
  release(): void {
    if (!this.#applied) return;
    const { video } = this;
    this.#applied = false;
    if (video.readyState) {
      this.#kept = { time: video.currentTime, width: video.videoWidth, height: video.videoHeight };
    }
    // Loading again returns to the default rate.
    video.defaultPlaybackRate = video.playbackRate;
    setAttributes(video, { src: null, poster: null });
    for (const source of childrenOf(video, 'source')) source.remove();
    video.load();
    this.refresh();
  }

  /** Releases it and forgets its place, for another video. */
  clear(): void {
    this.release();
    this.#kept = undefined;
  }

  /** Brings everything but the sources up to date. */
  refresh(): void {
    const { video } = this;
    const host = this.#host;
    setAttributes(video, {
      preload: host.preload,
      controls: host.controls,
      loop: host.loop,
      playsinline: host.playsInline,
      crossorigin: host.crossOrigin,
      controlslist: host.controlsList,
      disablepictureinpicture: host.disablePictureInPicture,
      disableremoteplayback: host.disableRemotePlayback,
    });
    const { videoWidth: width, videoHeight: height } = video;
    const natural = this.#applied && width ? { width, height } : this.#kept;
    reserveSpace(host, host, natural?.width ? natural : undefined);
    if (!this.#applied) return;
    setAttributes(video, { poster: host.poster });
    // Tracks outlive a release, and with them the viewer's choice of captions.
    const tracks = childrenOf(host, 'track');
    if (this.#tracks === markupOf(tracks)) return;
    this.#tracks = markupOf(tracks);
    for (const track of childrenOf(video, 'track')) track.remove();
    video.append(...copiesOf(tracks));
  }
}
