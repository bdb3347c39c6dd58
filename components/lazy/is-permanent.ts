/** The statuses below 500 that may well be different a little later. */
const PASSING = [408, 425, 429];

/** Whether a failure is known to be the request's own, so that waiting for the server is no use. */
export function isPermanent(error: Error & { status?: number }, url: URL): boolean {
  if (error.name === 'ResetError' || !url.protocol.startsWith('http')) return true;
  if (error.status) return error.status < 500 && !PASSING.includes(error.status);
  // Media fails without a status. Some browsers record it, for the page's own origin or under CORS.
  const entry = performance.getEntriesByName(url.href).at(-1) as PerformanceResourceTiming;
  return [404, 410].includes(entry?.responseStatus);
}
