import {
  createElement,
  memo,
  useCallback,
  useMemo,
  useState,
  useSyncExternalStore,
  type ReactNode,
} from 'react';
import { keyReader } from '../../core/paging/item-key.js';
import type { InfiniteList, ListEntry } from '../infinite-list/infinite-list.js';

export type RenderItem<T> = (item: T, index: number) => ReactNode;

interface RowsProps {
  list: InfiniteList | null;
  renderItem: RenderItem<unknown>;
  items?: readonly unknown[];
  itemKey: string;
  /** How many of `items` a server renders. */
  pageSize: number;
}

const NONE: readonly ListEntry[] = [];
const neverChanges = (): (() => void) => () => {};

/** Renders again only when its entry does, so a scroll costs just the rows that enter. */
const Row = /* @__PURE__ */ memo(function Row({
  entry: { key, item, index },
  renderItem,
}: Pick<RowsProps, 'renderItem'> & { entry: ListEntry }) {
  return createElement('div', { 'data-key': key }, renderItem(item, index));
});

/** The rows of a list, apart from it, so that scrolling renders nothing above them. */
export function Rows({ list, renderItem, items, itemKey, pageSize }: RowsProps): ReactNode {
  const [isFromServer] = useState(
    useSyncExternalStore(
      neverChanges,
      () => false,
      () => true,
    ),
  );
  // The server's rows stay until the list has measured itself, so hydration removes none in vain.
  const first = useMemo(() => {
    if (!isFromServer || !items) return NONE;
    const keyOf = keyReader(itemKey);
    return items
      .slice(0, pageSize)
      .map((item, index) => ({ item, index, key: keyOf(item) ?? String(index) }));
  }, [isFromServer, items, itemKey, pageSize]);

  const subscribe = useCallback(
    (onChange: () => void) => {
      list?.addEventListener('range-change', onChange);
      return () => list?.removeEventListener('range-change', onChange);
    },
    [list],
  );
  // A store's change is rendered before the next paint; a state's would leave a blank frame.
  const entries = useSyncExternalStore(
    subscribe,
    () => (list && (list.entries.length || !list.items.length) ? list.entries : first),
    () => first,
  );
  return entries.map((entry) => createElement(Row, { key: entry.key, entry, renderItem }));
}
