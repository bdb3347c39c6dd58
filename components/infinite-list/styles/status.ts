import { css } from '@lit/reactive-element';
import { statusViewStyles } from '../../status/styles.js';

// The status follows the rows, unless it is `.covering` those of a page that has failed.
export const statusStyles = css`
  ${statusViewStyles}
  #holder.covering {
    position: relative;
    display: block;
  }
  #holder.covering > div {
    position: absolute;
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  .covering #status {
    position: sticky;
    inset: 30%;
    border: 1px solid color-mix(in srgb, currentColor 20%, transparent);
    border-radius: 0.5em;
    background: Canvas;
    color: CanvasText;
    pointer-events: auto;
  }
  :host(:state(blank)) #status {
    flex: 1;
  }
`;
