/** A page number or an offset: `page`, `paged`, `pageNo`, `page[number]`, `product-page`, `$skip`. */
const NUMBERED =
  /^(p|pg|pn|paged|(page-?)?offset|skip|start-?index|(.+-)?page-?(no|num|number|index)?)$/;
/** A page's size ends in "page" too, and holds for the next search. */
const PAGE_SIZE = /(^|-)(per|on)-page$/;
/** An opaque position: `cursor`, `pageToken`, `page[after]`, `starting_after`, `$skiptoken`. */
const CURSOR = /cursor$|(page|skip)-?token$|^(page|starting|ending)-(after|before)$/;
/** A date, a year or a Unix time. */
const DATE = /^((19|20)\d\d(\D.*)?|\d{8,})$/;

/** The end of a path such as `/shop/page/5/`, as WordPress and Hugo write it. */
const PAGE_IN_PATH = /\/page\/\d+(\/?)$/;

/** Whether a parameter in `query` says how far into the results the reader is. */
export function isPagingParam(written: string, query: URLSearchParams): boolean {
  const value = query.get(written) ?? '';
  const name = written
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-');
  if (!name) return false;
  // These three are filters as often as they are positions.
  if (name === 'after' || name === 'before') return /^[\w=+-]+$/.test(value) && !DATE.test(value);
  if (name === 'start') return /^\d+$/.test(value) && !DATE.test(value) && !query.has('end');
  if (CURSOR.test(name)) return true;
  // In `?page=settings`, the parameter chooses a screen.
  if (!/^\d+$/.test(value)) return false;
  // In WordPress, `?p=123` is a post, and the post's page says so.
  if (name === 'p') return !document.querySelector(`link[rel=shortlink][href$="p=${value}"]`);
  return NUMBERED.test(name) && !PAGE_SIZE.test(name);
}

/** Takes the page number off a path. Without a next or previous link, the number may be an id. */
export function firstPagePath(path: string): string {
  return document.querySelector('[rel~=next], [rel~=prev]')
    ? path.replace(PAGE_IN_PATH, '$1')
    : path;
}
