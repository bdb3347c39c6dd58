import { css } from '@lit/reactive-element';

// A status with nothing to say takes no room, so the page is laid out as it was without the tag.
// If the host itself is a grid or a flex row, a status with something to say gets a row of its own.
export const styles = css`
  :host {
    display: block;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  [part~='status'] {
    grid-column: 1 / -1;
    width: 100%;
  }
  [part~='status'].silent,
  #announcer {
    position: absolute;
    grid-column: auto;
    width: 1px;
    height: 1px;
    min-height: 0;
    margin: -1px;
    padding: 0;
    overflow: hidden;
    clip-path: inset(50%);
  }
  [part~='status']:focus {
    outline: 0;
  }
  :host(:state(stale)) #content::slotted(*) {
    opacity: 0.6;
    transition: opacity 0.15s 0.2s;
  }
`;
