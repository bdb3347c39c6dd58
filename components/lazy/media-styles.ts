import { css } from '@lit/reactive-element';

/**
 * Lets a page style the host as it would the `<img>` or `<video>` inside, which only fills it. Its
 * natural size is set by `reserveSpace`. Without one it keeps a video's default size, so that a page
 * of them does not collapse onto the first screen, where they would all load.
 *
 * WebKit counts the host's padding into `height: 100%`, and then grows the host at every layout.
 * It alone gets container units, which make styling slower.
 */
export const mediaStyles = css`
  :host {
    display: inline-block;
    flex-shrink: 0;
    width: fit-content;
    min-width: 0;
    max-width: 100%;
    height: fit-content;
    min-height: 0;
    contain: size;
    contain-intrinsic-size: 300px 150px;
  }
  :host([hidden]) {
    display: none;
  }
  picture,
  [part] {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: inherit;
    object-position: inherit;
  }
  @supports (-webkit-nbsp-mode: normal) {
    :host {
      container-type: size;
    }
    :host > :is(picture, img, video) {
      height: 100cqh;
    }
  }
  :host(:state(error)) {
    position: relative;
  }
  [part='error'] {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    overflow: hidden;
    text-align: center;
    background: #8883;
  }
`;
