import { css } from '@lit/reactive-element';

// The list does its own scroll anchoring, so `overflow-anchor` is off for the rows. It stays on for
// the track, so that the browser still makes up for changes above the list, and does not anchor to
// a footer that each new page pushes down.
//
// The frame sets its own size, so that it keeps it when the host is a flex or grid container.
//
// In a `.clipped` track, a negative margin moves the grid of rows. That does not count as a layout
// shift as long as the grid is hidden and only its cells are visible.
export const boxStyles = css`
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
  #holder,
  #holder > div,
  .slots {
    display: contents;
  }
  #frame,
  #body,
  #track,
  #holder,
  [part='rows'] {
    gap: inherit;
  }
  #frame {
    display: flex;
    flex-direction: column;
    flex: none;
    grid-column: 1 / -1;
    width: 100%;
    height: max-content;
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
  #track.natural {
    height: auto !important;
  }
  .clipped {
    overflow: visible clip;
  }
  .clipped > [part='rows'] {
    visibility: hidden;
  }
  .clipped > [part='rows'] > div {
    visibility: visible;
  }
  .horizontal .clipped {
    overflow: clip visible;
  }
  :host(:state(stale)) #track {
    opacity: 0.6;
    transition-delay: 0.2s;
  }
  [part='rows'] {
    display: grid;
    overflow-anchor: none;
  }
  .virtual .block[part='rows'] {
    display: flow-root;
  }
  .masonry [part='rows'] {
    align-items: start;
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
  .virtual .single[part='rows'] > div,
  .masonry [part='rows'] > div {
    display: flow-root;
  }
  #overlay {
    position: relative;
    height: 0;
    outline: 0;
    overflow-anchor: none;
  }
  .horizontal #overlay {
    float: inline-start;
    width: 0;
    height: 100%;
  }
  #overlay > * {
    position: absolute;
    inset: 0 auto auto 0;
    width: 100%;
  }
  .horizontal #overlay > * {
    inset: 0 auto auto;
    inset-inline-start: 0;
    width: max-content;
    height: 100%;
  }
  #overlay > i,
  #overlay > .heading {
    pointer-events: none;
  }
`;
