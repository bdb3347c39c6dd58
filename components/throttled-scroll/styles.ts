import { css } from '@lit/reactive-element';

export const styles = css`
  :host {
    display: block;
    overflow: auto;
  }
  :host(:state(watching)) {
    overflow: visible;
  }
  :host([hidden]) {
    display: none;
  }
  slot[name] {
    --scroll-progress: 0;
  }
`;
