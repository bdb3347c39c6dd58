import { Lines } from '../geometry/lines.js';
import { Masonry } from '../geometry/masonry.js';
import type { ListOptions } from '../supported-options.js';
import { FlowLayout } from './flow-layout.js';
import type { Layout, LayoutContext } from './layout.js';
import { VirtualLayout } from './virtual-layout.js';

/** `findBreaks` says where the groups of a grid begin. */
type CreateLayout = <T>(context: LayoutContext<T>, findBreaks: () => number[]) => Layout<T>;

/** How each value of the `layout` attribute is implemented. The testing entry replaces them all. */
export const layouts: Record<ListOptions['layout'], CreateLayout> = {
  flow: (context) => new FlowLayout(context),
  masonry: (context) => new VirtualLayout(context, new Masonry()),
  virtual: (context, findBreaks) => new VirtualLayout(context, new Lines(findBreaks)),
};
