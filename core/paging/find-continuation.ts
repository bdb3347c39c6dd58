import { fieldAt, named, type Field } from './envelope.js';
import type { Links } from './link-header.js';
import type { PageUrl } from './page-url.js';

const NEXT =
  /(^|\.|hydra)next(page|\w*(url|uri|link|href|cursor|key|offset|marker)|(page)?token)?(\.(href|url|link))?$/;
/** Names that some services give to the next page's cursor, and others to this page's. */
const MAYBE_NEXT = /(^|\.)((end)?cursor|after|continuation(token)?)$/;
/** Names under which an unknown service might continue. */
const SUSPECT = /^(?!.*(prev|sync|start|csrf)).*(next|cursor|token|marker|scroll|after$)/;
const HAS_MORE = /(^|\.)(has)?(more|next)(page|items|results)?$/;
const IS_LAST = /(^|\.)(is)?last(page)?$/;

export interface Continuation {
  /** Whether another page follows; `undefined` where the response does not say. */
  more?: boolean;
  /** Whether a field that could not be read as a continuation looks like one. */
  suspected?: boolean;
  link?: string;
  cursor?: string | number;
}

/** Reads what a response says about its next page. */
export function findContinuation(
  facts: Field[],
  nextPath: string | null | undefined,
  links: Links,
  urls: PageUrl,
): Continuation {
  let fields = nextPath
    ? [fieldAt(facts, nextPath), fieldAt(facts, `${nextPath}.href`)]
    : named(facts, NEXT);
  if (!fields.length && urls.takesCursor) fields = named(facts, MAYBE_NEXT);

  const found: Continuation = {};
  for (const { name, value } of fields) {
    if (value === undefined || (value && typeof value === 'object')) continue;
    found.more ||= Boolean(value);
    if (typeof value === 'string' && value && isLink(name, value, urls)) found.link ??= value;
    else if (value && value !== true) found.cursor ??= value as string | number;
  }

  found.link ??= links.get('next');
  if (found.link) found.more = true;
  else if (['prev', 'first', 'last'].some((relation) => links.has(relation))) found.more ??= false;

  // A flag has the last word, since Relay sends a cursor even with the last page.
  const flag = (names: RegExp): unknown =>
    named(facts, names).find(({ value }) => typeof value === 'boolean')?.value;
  const last = flag(IS_LAST);
  found.more = (flag(HAS_MORE) as boolean | undefined) ?? (last === undefined ? found.more : !last);
  found.suspected =
    !urls.numbered && named(facts, SUSPECT).some(({ value }) => value && typeof value === 'string');
  return found;
}

/** Tells a URL from a cursor, which in base64 may well begin with a slash. */
function isLink(name: string, text: string, { takesCursor }: PageUrl): boolean {
  if (/(cursor|token)$/.test(name)) return false;
  return (
    /(url|uri|link|href)$|links\./.test(name) ||
    /^https?:|\?/i.test(text) ||
    (!takesCursor && /\/|\.json/.test(text))
  );
}
