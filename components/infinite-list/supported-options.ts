import type { Columns, ListLayout } from './types.js';

/** The settings that decide how a list is paged and laid out. */
export interface ListOptions {
  layout: ListLayout;
  columns: Columns;
  horizontal: boolean;
  anchor: 'start' | 'end';
  groupBy: string | undefined;
  sparse: boolean;
  manual: boolean;
}

/** Each setting as it is written in markup, and the value that turns it off. */
const SETTINGS = {
  columns: ['columns', 1],
  horizontal: ['horizontal', false],
  anchor: ['anchor="end"', 'start'],
  groupBy: ['group-by', undefined],
  sparse: ['sparse', false],
} as const;

/** When a condition holds, the settings listed after it are ignored. The rules apply in order. */
const CONFLICTS: [
  condition: string,
  holds: (options: ListOptions) => boolean,
  ...ignored: (keyof typeof SETTINGS)[],
][] = [
  ['layout="flow"', ({ layout }) => layout === 'flow', 'sparse', 'columns', 'anchor'],
  ['layout="masonry"', ({ layout }) => layout === 'masonry', 'horizontal', 'anchor', 'groupBy'],
  ['horizontal', ({ horizontal }) => horizontal, 'groupBy'],
  ['anchor="end"', ({ anchor }) => anchor === 'end', 'sparse'],
  ['manual', ({ manual }) => manual, 'sparse'],
  ['both sparse and columns', ({ sparse, columns }) => sparse && columns !== 1, 'groupBy'],
];

/** The settings that apply, and a message for each that cannot be combined with another. */
export function supportedOptions(settings: ListOptions): {
  options: ListOptions;
  problems: string[];
} {
  const { layout, columns, horizontal, anchor, groupBy, sparse, manual } = settings;
  const options = { layout, columns, horizontal, anchor, groupBy, sparse, manual };
  const problems = [];
  for (const [condition, holds, ...ignored] of CONFLICTS) {
    for (const name of holds(options) ? ignored : []) {
      const [written, off] = SETTINGS[name];
      if (options[name] === off) continue;
      Object.assign(options, { [name]: off });
      problems.push(`${written} is not supported with ${condition}, and is ignored`);
    }
  }
  return { options, problems };
}
