import { invalid } from '../invalid.js';

/** Resolves a URL as `fetch` would, against the page's `<base>` or the worker's address. */
export function absoluteUrl(name: string, url: string | URL): URL {
  if (typeof url !== 'string' && !(url instanceof URL)) throw invalid(name, 'a URL', url);
  return new URL(new Request(url).url);
}
