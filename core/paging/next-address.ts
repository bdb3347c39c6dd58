import { parseUrl } from '../http/url.js';
import { listPaths, type Field } from './envelope.js';
import type { Continuation } from './find-continuation.js';
import type { PageUrl } from './page-url.js';
import type { Address } from './types.js';

interface Answer {
  /** The URL that answered. */
  base: URL;
  facts: Field[];
  empty: boolean;
  /** The last item's id where it may serve as the cursor, as for Stripe and bare arrays. */
  lastId?: string;
}

/** How to ask for the page after an answer; `undefined` where counting on will do. */
export function nextAddress(
  { link, cursor }: Continuation,
  { numbered, takesCursor }: PageUrl,
  { base, facts, empty, lastId }: Answer,
): Address | undefined {
  // Placeholders outrank a link, which behind a proxy often names the wrong host.
  if (takesCursor && cursor !== undefined) return { cursor };
  if (link && (!numbered || empty)) return follow(link, base);
  if (takesCursor && lastId) return { cursor: lastId };
  if (numbered) return undefined;
  const fix = takesCursor
    ? 'set item-key if the cursor is an id, or '
    : 'put {page}, {offset} or {cursor} in src, or ';
  return {
    obstacle: `${base.href} has more pages and no link to them (found ${listPaths(facts)}); ${fix}set next-path`,
  };
}

function follow(link: string, base: URL): Address {
  const url = parseUrl(link, base);
  if (!url || ![base.protocol, 'http:', 'https:'].includes(url.protocol)) {
    return { obstacle: `${base.href} links to "${link}", which is no HTTP URL; set next-path` };
  }
  restoreQuery(url, base);
  return { url: url.href };
}

/**
 * Laravel's links hold the position alone, and would drop a search from the second page on. Links
 * with a token of another name are left as they are: OData's and Shopify's stand for the whole query.
 */
function restoreQuery(link: URL, base: URL): void {
  const sameResource = link.hostname === base.hostname && link.pathname === base.pathname;
  if (!sameResource || !/[?&]\w*((page|offset)=\d+(&|$)|cursor=)/i.test(link.search)) return;
  // A server may write `tag[]` back as `tag[0]`.
  const stem = (name: string): string => name.replace(/\[\d*\]$/, '');
  const present = [...link.searchParams.keys()].map(stem);
  for (const [name, value] of base.searchParams) {
    if (!present.includes(stem(name)) && !/^(page|offset|cursor)$/.test(name)) {
      link.searchParams.append(name, value);
    }
  }
}
