import { wait } from '../../core/async/wait.js';
import { FAR, type Zone } from './zones.js';

/** An element in the document that has something left to load. */
export interface Unloaded {
  demand(zone: Zone, isPrinting?: boolean): Promise<boolean>;
  /** The network is back. */
  reconnected(): void;
}

const unloaded = new Set<Unloaded>();

/** Keeps the page's listeners for as long as anything is left to load. */
export function setUnloaded(element: Unloaded, isUnloaded: boolean): void {
  const before = unloaded.size;
  unloaded[isUnloaded ? 'add' : 'delete'](element);
  if (!before === !unloaded.size) return;
  for (const type of ['beforeprint', 'online']) {
    window[isUnloaded ? 'addEventListener' : 'removeEventListener'](type, onPageEvent);
  }
}

/**
 * Loads every lazy image, video and content in the document now, as before printing or taking a
 * screenshot. Resolves once each has loaded or failed.
 */
export async function loadAll(): Promise<void> {
  const tried = new Set<Unloaded>();
  const untried = (): Unloaded[] => [...unloaded].filter((each) => !tried.has(each));
  do {
    const batch = untried();
    for (const each of batch) tried.add(each);
    await Promise.all(batch.map((each) => each.demand(FAR)));
    // Elements just added or changed, by the page or by loaded content, have yet to update.
    await wait(0);
  } while (untried().length);
}

function onPageEvent({ type }: Event): void {
  if (type === 'online') return unloaded.forEach((each) => each.reconnected());
  for (const each of [...unloaded]) void each.demand(FAR, true);
  void loadAll();
}
