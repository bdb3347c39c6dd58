import type { Page } from './page.js';

/** The end of a path such as `/blog/page/5/`, as WordPress, Hugo and others write it. */
const PAGE_IN_PATH = /\/page\/\d+(\/?)$/;

/** The number in `?page=5`, `?paged=5` or `/page/5/`. */
export function pageNumberOf(url: string): number | undefined {
  const number = /(?:[?&]paged?=|\/page\/)(\d+)/.exec(url)?.[1];
  return number ? Number(number) : undefined;
}

/** For a page with no link back: if `?page=5` leads on to `?page=6`, then `?page=4` comes before. */
export function countBack({ url, neighbours: { next } }: Page): string | undefined {
  if (!next) return undefined;
  const [own, following] = [new URL(url), new URL(next)];
  const countsOn = (number?: string | null, later?: string | null): boolean =>
    Number(number) > 1 && Number(later) === Number(number) + 1;

  for (const [name, value] of own.searchParams) {
    if (!countsOn(value, following.searchParams.get(name))) continue;
    own.searchParams.set(name, String(Number(value) - 1));
    return own.href;
  }
  const lastNumber = /\d+(?=\D*$)/;
  const [number, later] = [own, following].map(({ pathname }) => lastNumber.exec(pathname)?.[0]);
  if (!countsOn(number, later)) return undefined;
  own.pathname = own.pathname.replace(lastNumber, String(Number(number) - 1));
  own.pathname = own.pathname.replace(/\/page\/1(\/?)$/, '$1');
  return own.href;
}

/** The address of a series' first page: this page's, without whatever says which page it is. */
export function firstPageUrl({ url, neighbours }: Page): URL {
  const first = new URL(url);
  const neighbour = new URL(neighbours.next ?? neighbours.prev ?? url).searchParams;
  for (const name of [...first.searchParams.keys()])
    if (name === 'page' || first.searchParams.get(name) !== neighbour.get(name))
      first.searchParams.delete(name);
  first.pathname = first.pathname.replace(PAGE_IN_PATH, '$1');
  return first;
}
