/** Browsers get this wrong both ways, so it only explains a failure and never stops a first try. */
export function isOffline(): boolean {
  return globalThis.navigator?.onLine === false;
}

/**
 * Whether the browser fetched a URL over HTTP/1. Across origins it tells only if the server sends
 * `Timing-Allow-Origin`.
 */
export function usedHttp1(url: string): boolean {
  // A server is not held to six connections, and jsdom has a location but no timings.
  const entries: object[] | undefined = globalThis.location && performance.getEntriesByName?.(url);
  const { nextHopProtocol = '' } = (entries?.[0] ?? {}) as { nextHopProtocol?: string };
  return nextHopProtocol.startsWith('http/1');
}
