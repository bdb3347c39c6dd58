import { css } from '@lit/reactive-element';

export const statusViewStyles = css`
  [role='status'] {
    justify-self: stretch;
  }
  [part~='status'] {
    display: grid;
    box-sizing: border-box;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    justify-items: center;
    gap: 0.5em;
    min-height: 4em;
    padding: 0.5em 1em;
    text-align: center;
    overflow-anchor: none;
  }
  small {
    display: block;
    overflow-wrap: anywhere;
  }
  button {
    padding: 0.4em 1.1em;
    border: 1px solid color-mix(in srgb, currentColor 35%, transparent);
    border-radius: 0.5em;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  [part='spinner'] {
    display: inline-block;
    width: 0.8em;
    height: 0.8em;
    margin-inline-end: 0.6em;
    border: 2px solid;
    border-top-color: transparent;
    border-radius: 50%;
    vertical-align: -0.15em;
  }
  @media (prefers-reduced-motion: no-preference) {
    [part='spinner'] {
      animation: spin 0.8s linear infinite;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;
