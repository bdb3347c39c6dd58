import { css } from '@lit/reactive-element';

// The size for an image that states none keeps a page of them from collapsing onto the first
// screen, where they would all load. The placeholder stays until the fade has covered it.
export const styles = css`
  source {
    display: none;
  }
  :host(:not(:state(loaded))) img {
    contain: size layout;
    contain-intrinsic-size: 300px 150px;
    color: transparent;
    opacity: 0;
  }
  :host(:state(loading)) .eager img {
    opacity: 1;
  }
  :host(:state(loaded)) picture {
    background: none !important;
  }
  @media screen and (prefers-reduced-motion: no-preference) {
    .fade {
      transition: background 0s var(--lazy-fade, 200ms) allow-discrete;
    }
    .fade img {
      transition: opacity var(--lazy-fade, 200ms);
    }
  }
`;
