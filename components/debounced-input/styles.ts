import { css } from '@lit/reactive-element';

// Around the author's controls the host has no style, so upgrading moves nothing.
export const styles = css`
  :host(:state(bare):not([hidden])) {
    display: inline-block;
  }
  input {
    box-sizing: border-box;
    width: 100%;
    margin: 0;
    padding: 0.5em 0.75em;
    border: 1px solid #888;
    border-radius: 0.5em;
    background: Canvas;
    font: inherit;
  }
  :focus-visible {
    outline: 2px solid var(--input-focus-color, #3b7ddd);
    outline-offset: -1px;
  }
  :user-invalid {
    border-color: #d33;
  }
`;
