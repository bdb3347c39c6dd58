import { LazyImg } from '../lazy-img/lazy-img.js';
import { LazyVideo } from '../lazy-video/lazy-video.js';

/** Has every image and video count as loaded, without a request. Neither DOM would download one. */
export function installMedia(): void {
  LazyImg.prototype['download'] = LazyVideo.prototype['download'] = () => Promise.resolve();
}
