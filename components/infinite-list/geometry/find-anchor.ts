import type { Move } from './placement.js';

/**
 * Picks the scroll anchor: the row that must stay still when the items change. `moves` has the old
 * and new index of each remaining row, in the old order. There is no anchor after a re-sort.
 */
export function findAnchor(
  moves: Move[],
  firstVisible: number,
  atStart: boolean,
): Move | undefined {
  const isBefore = (a?: Move, b?: Move): boolean => !a || !b || a[1] < b[1];
  // Ignore a row that was reordered. Following it would scroll away from all the others.
  const inOrder = moves.filter(
    (move, n) => isBefore(moves[n - 1], move) && isBefore(move, moves[n + 1]),
  );
  if (inOrder.length * 2 < moves.length) return undefined;
  const anchor = inOrder.find(([from]) => from >= firstVisible) ?? inOrder.at(-1);
  if (!anchor || !atStart) return anchor;
  // Rows that spread apart mean that a filter was removed, so a user at the start stays there.
  const together = inOrder.filter(([from, to]) => to - from === anchor[1] - anchor[0]);
  return together.length * 2 > inOrder.length ? anchor : undefined;
}
