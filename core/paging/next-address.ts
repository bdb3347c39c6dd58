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
  const fix = takesCursor ? '' : 'put {page}, {offset} or {cursor} in src, or ';
  return {
    obstacle: `${base.href} has more pages and no link to them (found ${listPaths(facts)}); ${fix}set next-path`,
  };
}

function follow(link: string, base: URL): Address {
  const url = URL.canParse(link, base) ? new URL(link, base) : undefined;
  if (!url || ![base.protocol, 'http:', 'https:'].includes(url.protocol)) {
    return { obstacle: `${base.href} links to "${link}", which is no HTTP URL; set next-path` };
  }
  // Laravel's links hold the page alone, and would drop a search from the second page on.
  const sameResource = url.origin === base.origin && url.pathname === base.pathname;
  if (sameResource && /^\?page=\d+$/.test(url.search)) {
    for (const [name, value] of base.searchParams) {
      if (name !== 'page') url.searchParams.append(name, value);
    }
  }
  return { url: url.href };
}
