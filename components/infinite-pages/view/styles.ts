import { css } from '@lit/reactive-element';

// A status with nothing to say takes no room, so the page is laid out as it was without the tag.
// If the host itself is a grid or a flex row, a status with something to say gets a row of its own.
// With a `:host(:state())` rule here, Chromium would restyle every item at each change of state.
export const styles = css`
  :host {
    display: block;
  }
  :host([hidden]),
  [hidden],
  .silent {
    display: none !important;
  }
  [part~='status'] {
    grid-column: 1 / -1;
    width: 100%;
  }
  #announcer {
    position: fixed;
    top: 0;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  [part~='status']:focus {
    outline: 0;
  }
  .stale::slotted(*) {
    opacity: 0.6;
    transition: opacity 0.15s 0.2s;
  }
`;
