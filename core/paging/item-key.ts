import { pathReader } from './read-path.js';

/** Compiles the path of an item's id. Keys are text, so that `7` and `'7'` are one item. */
export function keyReader(itemKey: string): (item: unknown) => string | undefined {
  const read = pathReader(itemKey);
  return (item) => {
    const id = read(item);
    if (typeof id === 'number' || typeof id === 'bigint') return String(id);
    return typeof id === 'string' && id ? id : undefined;
  };
}
