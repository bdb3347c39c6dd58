import { css } from '@lit/reactive-element';

// The list keeps its rows still by itself. The browser is left the track to hold on to, so that it
// makes up for changes before the list and does not follow a footer that each page pushes away.
export const styles = css`
  :host {
    display: block;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  :host(:state(focus-ring)) {
    outline: auto;
    outline-offset: -2px;
  }
  #body,
  .outlet {
    display: contents;
  }
  #frame,
  #body,
  #track,
  [part='rows'] {
    gap: inherit;
  }
  #frame {
    display: flex;
    flex-direction: column;
    min-height: 100%;
  }
  #frame.end {
    justify-content: end;
  }
  #frame.horizontal {
    flex-direction: row;
    width: max-content;
    min-width: 100%;
    height: 100%;
  }
  #track {
    flex: none;
    height: 0;
    outline: 0;
    transition: opacity 0.15s;
  }
  .horizontal #track {
    width: 0;
    height: auto;
  }
  .clipped {
    overflow: visible clip;
  }
  .horizontal .clipped {
    overflow: clip visible;
  }
  :host(:state(stale)) #track {
    opacity: 0.6;
    transition-delay: 0.2s;
  }
  [part='rows'] {
    position: relative;
    display: grid;
    overflow-anchor: none;
  }
  .horizontal [part='rows'] {
    grid-auto-flow: column;
    grid-auto-columns: max-content;
    width: max-content;
    height: 100%;
  }
  [part='rows'] > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    min-width: 1px;
    min-height: 1px;
  }
  .single[part='rows'] > div {
    display: flow-root;
  }
  [part='rows'] > i {
    position: absolute;
    inset: 0 0 auto;
  }
  [part='rows'] > i + i {
    inset: auto 0 0;
  }
  .horizontal [part='rows'] > i {
    inset: 0 auto 0 0;
  }
  .horizontal [part='rows'] > i + i {
    inset: 0 0 0 auto;
  }
  #status {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 0.5em;
    min-height: 3em;
    padding: 0.5em 1em;
    text-align: center;
    overflow-anchor: none;
  }
  :host(:state(blank)) #status {
    flex: 1;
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
