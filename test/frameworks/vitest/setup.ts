import { resetSluice } from 'sluice-elements/testing';
import { afterEach, beforeEach, vi } from 'vitest';

beforeEach(() => resetSluice());
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});
