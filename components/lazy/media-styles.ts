import { css } from '@lit/reactive-element';

/** Lets a page style the host as it would the `<img>` or `<video>` inside. */
export const mediaStyles = css`
  :host {
    display: inline-block;
    flex: none;
    width: fit-content;
    max-width: 100%;
    height: fit-content;
  }
  :host([hidden]) {
    display: none;
  }
  picture,
  [part] {
    display: block;
    width: 100%;
    height: 100%;
    min-height: inherit;
    max-height: inherit;
    border-radius: inherit;
    object-fit: inherit;
    object-position: inherit;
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
