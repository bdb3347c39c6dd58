import type { Counts } from '../traffic/types.js';

export function noCounts(): Counts {
  return {
    sent: 0,
    refused: 0,
    completed: 0,
    failed: 0,
    cached: 0,
    shared: 0,
    waiting: 0,
    running: 0,
  };
}
