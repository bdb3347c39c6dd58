import { invalid } from '../options/invalid.js';

/** An absolute URL in the parts that routing needs. */
export interface Target {
  /** Without its fragment. */
  url: string;
  origin: string;
  path: string;
}

/** Splits a URL that a `Request` has already normalised, which is much cheaper than parsing it. */
export function targetOf(request: Request): Target {
  const [url, origin, path] = /^([^:]*:(?:\/\/[^/]*)?)([^?#]*)[^#]*/.exec(request.url)!;
  return { url, origin: origin!, path: path! };
}

/** Resolves a URL as `fetch` would, against the page's `<base>` or the worker's address. */
export function resolveTarget(name: string, url: string | URL): Target {
  if (typeof url !== 'string' && !(url instanceof URL)) throw invalid(name, 'a URL', url);
  return targetOf(new Request(url));
}

/** A URL, unless the text is not one. */
export function parseUrl(text: string, base?: string | URL): URL | undefined {
  return URL.canParse(text, base) ? new URL(text, base) : undefined;
}
