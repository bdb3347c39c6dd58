import { css } from '@lit/reactive-element';

export const waterfall = css`
  .legend {
    padding: 10px 16px 6px;
    border-top: 1px solid var(--_line);
  }
  select {
    flex: 1;
    width: 90px;
    max-width: 180px;
    margin-inline-end: auto;
  }
  ol {
    flex: 1 0 auto;
    height: 150px;
    margin: 0;
    padding: 0 0 6px;
    overflow: auto;
    font-size: 11px;
    list-style: none;
    contain: strict;
  }
  ol:empty::before {
    content: attr(data-empty);
    display: block;
    padding: 50px 0;
    color: var(--_muted);
    text-align: center;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 5fr) 5.6em minmax(0, 4fr) 4.2em;
    gap: 6px;
    align-items: center;
    height: 16px;
    padding: 2px 16px;
    content-visibility: auto;
    white-space: nowrap;
  }
  li:hover {
    background: var(--_sunken);
  }
  /* A long URL loses its start: the end tells requests apart. */
  .url {
    direction: rtl;
    text-align: left;
  }
  .result,
  .time {
    color: var(--_tone, var(--_muted));
    text-align: end;
  }
  .bars {
    position: relative;
    height: 8px;
  }
  .bars > * {
    position: absolute;
    min-width: 2px;
    height: 100%;
    background: var(--_tone);
  }
  .bars > :is(.waiting, .backoff) {
    top: 25%;
    height: 50%;
  }
`;
