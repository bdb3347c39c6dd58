import { detach } from '../template/detach.js';

// Stamped content stands between two comments. Unlike a list of its nodes, they come along when
// the host is cloned or restored from its HTML, as Turbo and htmx do for Back.
const START = 'lazy-content';
const END = '/lazy-content';

/** Puts `content` in the place of what was stamped before, here or in the host's original. */
export function stamp(host: Element, content: Node): void {
  removeStamp(host);
  host.append(new Comment(START), content, new Comment(END));
}

export function removeStamp(host: Element): void {
  const children = [...host.childNodes];
  const find = (mark: string): number =>
    children.findIndex((node) => node instanceof Comment && node.data === mark);
  const start = find(START);
  if (start >= 0) for (const node of children.slice(start, find(END) + 1)) detach(node);
}
