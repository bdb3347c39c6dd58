/** Browsers get this wrong both ways, so it only explains a failure and never stops a first try. */
export function isOffline(): boolean {
  return globalThis.navigator?.onLine === false;
}

/**
 * Whether the browser fetched a URL over HTTP/1. Across origins it tells only if the server sends
 * `Timing-Allow-Origin`.
 */
export function usedHttp1(url: string): boolean {
  const entries = performance.getEntriesByName(url) as { nextHopProtocol?: string }[];
  return !!entries[0]?.nextHopProtocol?.startsWith('http/1');
}
