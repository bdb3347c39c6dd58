import { css } from '@lit/reactive-element';

export const lanes = css`
  .lanes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
  }
  .lane {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(12em, auto);
    gap: 4px 12px;
    align-items: center;
    padding: 8px 16px;
    border-top: 1px solid var(--_line);
  }
  .lane > .line {
    grid-column: 1 / -1;
  }
  .rates {
    display: grid;
  }
  .rates,
  .burst,
  .load {
    font-size: 11px;
    white-space: nowrap;
  }
  .resting > :not(.line),
  .badge:empty {
    display: none;
  }
  .badge {
    padding: 0 7px;
    border-radius: 9px;
    background: var(--_sunken);
    color: var(--_tone, var(--_muted));
    font-size: 11px;
    font-weight: 600;
  }
  .load {
    margin-inline-start: auto;
  }
  .chart {
    position: relative;
    height: 48px;
    border-radius: 4px;
    background: var(--_sunken);
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  path {
    fill: var(--_tone);
  }
  path.limit {
    fill: none;
    stroke: var(--_tone);
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }
  .scale {
    position: absolute;
    inset: 2px auto auto 6px;
    color: var(--_muted);
    font-size: 10px;
  }
  progress {
    --_tone: var(--_accent);
    width: 100%;
    height: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    background: var(--_sunken);
    appearance: none;
  }
  progress.over {
    --_tone: var(--_line);
  }
  ::-webkit-progress-bar {
    background: none;
  }
  ::-webkit-progress-value {
    background: var(--_tone);
  }
  ::-moz-progress-bar {
    background: var(--_tone);
  }
`;
