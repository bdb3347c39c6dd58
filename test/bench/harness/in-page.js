export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Stops the benchmark when a contender did not do the work that it was timed on. */
export function expectCount(what, actual, expected, tolerance = 0) {
  if (Math.abs(actual - expected) > tolerance)
    throw new Error(`${actual} ${what}, not ${expected}.`);
}
