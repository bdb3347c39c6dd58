/** An item that should have a row now. */
export interface ListEntry<T = unknown> {
  index: number;
  /** The item's id as text, or its index if it has none. The row carries it as `data-key`. */
  key: string;
  item: T;
}

/** Where `scrollToIndex` puts a row. `nearest` scrolls as little as shows the whole row. */
export type ListAlign = 'start' | 'center' | 'end' | 'nearest';

/** `more` means that there are further pages, none of which is being loaded. */
export type ListState = 'idle' | 'loading' | 'more' | 'error' | 'empty' | 'end';
