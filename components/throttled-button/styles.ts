import { css } from '@lit/reactive-element';

export const styles = css`
  :host(:state(bare):not([hidden])) {
    display: inline-block;
  }
  form {
    display: contents;
  }
  button {
    width: 100%;
    margin: 0;
    padding: 0.5em 1em;
    border: 1px solid #888;
    border-radius: 0.5em;
    background: color-mix(in srgb, CanvasText 6%, Canvas);
    color: CanvasText;
    font: inherit;
    cursor: pointer;
  }
  button:is(:disabled, [aria-disabled]) {
    opacity: 0.6;
    cursor: not-allowed;
  }
  :host(:state(waiting)) button {
    cursor: progress;
  }
  [role='status'] {
    position: fixed;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
