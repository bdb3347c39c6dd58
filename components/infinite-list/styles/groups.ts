import { css } from '@lit/reactive-element';

// A negative margin lets a heading stay stuck for `--travel` pixels past its own cell. The
// `::after` box adds that height back to the cell.
export const groupStyles = css`
  [part='rows'] > div.heading {
    display: flow-root;
    grid-column: 1 / -1;
  }
  [part='group'] {
    position: sticky;
    z-index: 1;
    top: var(--sticky-top, 0);
    display: flow-root;
    margin-bottom: calc(-1 * var(--travel, 0px));
    pointer-events: auto;
  }
  .virtual [part='rows'] > .heading::after {
    content: '';
    display: block;
    height: var(--travel);
    visibility: hidden;
  }
  .grouped #body > .slots > ::slotted(*) {
    z-index: 2;
  }
`;
