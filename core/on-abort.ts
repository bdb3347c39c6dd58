/** The one listener on a signal. The platform's own list costs O(n) for each removal. */
class Watchers extends Set<() => void> {
  handleEvent(): void {
    for (const watcher of this) watcher();
  }
}

const watched = new WeakMap<AbortSignal, Watchers>();

/** Calls `watcher` when `signal` aborts, if it has not already. Returns the undo. */
export function onAbort(signal: AbortSignal, watcher: () => void): () => void {
  const watchers = watched.get(signal) ?? new Watchers();
  if (!watchers.size) {
    watched.set(signal, watchers);
    signal.addEventListener('abort', watchers);
  }
  watchers.add(watcher);
  return () => {
    if (watchers.delete(watcher) && !watchers.size) signal.removeEventListener('abort', watchers);
  };
}
