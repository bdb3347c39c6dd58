import { Traffic } from './traffic.js';

function findOrCreate(): Traffic {
  // Pages and workers have a location; a server has none.
  if (!globalThis.location) return new Traffic(undefined, { multiUser: true });
  // A second copy of the library in the page must not get a second budget.
  const shelf = globalThis as unknown as Record<symbol, Traffic | undefined>;
  return (shelf[Symbol.for('sluice.traffic')] ??= new Traffic(undefined, { channel: 'traffic' }));
}

/** The page's shared instance, which every element uses. */
export const traffic: Traffic = /* @__PURE__ */ findOrCreate();
