// Written by `npm run generate` from the elements' JSDoc.
import type { LazyImg } from '../lazy-img/lazy-img.js';
import type { LazyVideo } from '../lazy-video/lazy-video.js';

/** For each tag: its class, the attributes and properties that a template sets, and its events. */
export interface Tags {
  'lazy-img': {
    element: LazyImg;
    settings: {
      /** The image's URL. */
      src?: LazyImg['src'] | string | number;
      /** Candidates by width or density, as on `<img>`. */
      srcset?: LazyImg['srcset'] | string | number;
      /** As on `<img>`. `auto` means the element's own width, in every browser. */
      sizes?: LazyImg['sizes'] | string | number;
      /** The text alternative, also shown if the image fails. */
      alt?: LazyImg['alt'] | string | number;
      /** With `height`, reserves the image's space and shape, in pixels. */
      width?: LazyImg['width'] | string | number;
      /** With `width`, reserves the image's space and shape, in pixels. */
      height?: LazyImg['height'] | string | number;
      /** A colour, a gradient or a tiny image's URL, shown until it loads. */
      placeholder?: LazyImg['placeholder'] | string | number;
      /** Loads at once with no fade, for the hero image. */
      eager?: LazyImg['eager'] | boolean | '';
      /** As on `<img>`. Needed only to read the pixels. */
      crossorigin?: string | number;
      /** As on `<img>`. */
      referrerpolicy?: string | number;
      /** As on `<img>`. Needed only to read the pixels. */
      crossOrigin?: LazyImg['crossOrigin'] | string | number;
      /** As on `<img>`. */
      referrerPolicy?: LazyImg['referrerPolicy'] | string | number;
    };
    events: 'lazy-load' | 'lazy-error';
  };
  'lazy-video': {
    element: LazyVideo;
    settings: {
      /** The video's URL. `<source>` and `<track>` children work as in `<video>`. */
      src?: LazyVideo['src'] | string | number;
      /** An image shown until it plays, fetched only when near. */
      poster?: LazyVideo['poster'] | string | number;
      /** With `height`, reserves the video's space and shape, in pixels. */
      width?: LazyVideo['width'] | string | number;
      /** With `width`, reserves the video's space and shape, in pixels. */
      height?: LazyVideo['height'] | string | number;
      /** Plays while visible, unless the viewer has paused it. */
      autoplay?: LazyVideo['autoplay'] | boolean | '';
      /** How much is fetched once near. */
      preload?: LazyVideo['preload'] | 'metadata' | 'none' | 'auto';
      /** Loads at once, and is never released. */
      eager?: LazyVideo['eager'] | boolean | '';
      /** As on `<video>`. */
      controls?: LazyVideo['controls'] | boolean | '';
      /** As on `<video>`. */
      loop?: LazyVideo['loop'] | boolean | '';
      /** As on `<video>`. Browsers autoplay only muted video. */
      muted?: LazyVideo['muted'] | boolean | '';
      /** As on `<video>`. */
      playsinline?: boolean | '';
      /** As on `<video>`. */
      crossorigin?: string | number;
      /** As on `<video>`. */
      controlslist?: string | number;
      /** As on `<video>`. */
      disablepictureinpicture?: boolean | '';
      /** As on `<video>`. */
      disableremoteplayback?: boolean | '';
      /** As on `<video>`. */
      playsInline?: LazyVideo['playsInline'] | boolean | '';
      /** As on `<video>`. */
      crossOrigin?: LazyVideo['crossOrigin'] | string | number;
      /** As on `<video>`. */
      controlsList?: LazyVideo['controlsList'] | string | number;
      /** As on `<video>`. */
      disablePictureInPicture?: LazyVideo['disablePictureInPicture'] | boolean | '';
      /** As on `<video>`. */
      disableRemotePlayback?: LazyVideo['disableRemotePlayback'] | boolean | '';
    };
    events: 'lazy-load' | 'lazy-error';
  };
}
