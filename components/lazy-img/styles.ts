import { css } from '@lit/reactive-element';

// - Without some `content`, Chromium lays out an image that has no source as its alt text.
// - With no `transition: none`, an unfinished fade would go on over a recycled row's picture.
// - The placeholder stays until the fade has covered it.
export const styles = css`
  :host {
    overflow: clip;
  }
  picture,
  img {
    transition: none;
  }
  source {
    display: none;
  }
  :host(:not(:state(loaded))) img {
    content: linear-gradient(#0000, #0000);
  }
  :host(:state(loading)) img {
    opacity: 0;
  }
  :host(:state(loading)) .eager {
    content: normal;
    opacity: 1;
  }
  :host(:state(loaded)) picture {
    background: none !important;
  }
  @media screen and (prefers-reduced-motion: no-preference) {
    picture:has(.fade) {
      transition: background 0s var(--lazy-fade, 200ms) allow-discrete;
    }
    .fade {
      transition: opacity var(--lazy-fade, 200ms);
    }
  }
`;
