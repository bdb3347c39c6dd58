import { debounce } from '../../core/timing/debounce.js';
import { FILTERS_CHANGED } from '../base/list-filters.js';
import type { AddressSync } from './history/address-sync.js';
import { readPlace } from './history/place.js';
import type { Search } from './search.js';
import type { Series } from './series.js';

interface Parts {
  series: Series;
  search: Search;
  /** Gives nothing without `sync-url`. */
  addressSync: () => AddressSync | undefined;
}

/** Shows other pages when the reader searches, or goes Back or Forward, until `signal` aborts. */
export function followQuery(host: Element, parts: Parts, signal: AbortSignal): void {
  const { series, search, addressSync } = parts;
  let hasTraversed = false;

  function apply(): void {
    const sync = addressSync();
    const place = hasTraversed && readPlace();
    const url = search.takeChange();
    hasTraversed = false;
    sync?.resume();
    if (sync && place) {
      void sync.restore(place);
    } else if (url) {
      sync?.cancel();
      void series.open(url);
    }
  }

  // Back changes the address and then each input in turn, which must come to one request.
  const applySoon = debounce(apply, 0, { signal });
  function onChange({ type }: Event): void {
    hasTraversed ||= type === 'popstate';
    addressSync()?.pause();
    applySoon();
  }
  host.addEventListener(FILTERS_CHANGED, onChange, { signal });
  addEventListener('popstate', onChange, { signal });
  applySoon();
}
