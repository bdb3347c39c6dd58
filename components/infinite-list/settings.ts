import { toSearchParams } from '../../core/paging/params.js';
import type { PageSource, Params } from '../../core/paging/types.js';
import { deadline, flag, keyword, setting, wholeNumber, type Setting } from '../base/settings.js';
import type { ListOptions } from './supported-options.js';
import type { Columns, InitialPage } from './types.js';

/** The element's settings, as its parts read them. */
export interface ListSettings<T> extends ListOptions, Record<keyof typeof querySettings, unknown> {
  anchor: ListOptions['anchor'];
  pageSize: number;
  itemKey: string;
  source: PageSource<T> | undefined;
  params: Params | undefined;
  initialPage: InitialPage<T> | undefined;
  template: string | undefined;
  label: string | undefined;
}

const text = <F>(fallback: F): Setting<string | F> => setting(fallback, 'text', String);

function parseColumns(value: string): Columns | undefined {
  const count = Number(value);
  if (!Number.isNaN(count)) return Number.isInteger(count) && count > 0 ? count : undefined;
  const length = value.replace(/^([\d.]+)\s+/, '$1');
  return /\d/.test(length) && CSS.supports('outline-offset', length) ? length : undefined;
}

/** The settings that are part of the query. Changing one reloads the list. */
export const querySettings = {
  src: { ...text(undefined), read: (url) => String(url).trim() } as Setting,
  pageSize: wholeNumber(20, 1),
  // No default here. Only while it is unset does the paginator check for an API that counts from 0.
  firstPage: wholeNumber(undefined),
  itemKey: text('id'),
  itemsPath: text(undefined),
  nextPath: text(undefined),
  totalPath: text(undefined),
  credentials: keyword('same-origin', 'include', 'omit'),
  timeout: deadline(),
  anchor: keyword('start', 'end'),
  pageOrder: keyword('newest-first', 'oldest-first'),
};

export const settings = {
  ...querySettings,
  columns: setting(1, 'a whole number from 1, or a least width such as 200px', parseColumns),
  layout: keyword('virtual', 'masonry', 'flow'),
  groupBy: text(undefined),
  sparse: flag(),
  horizontal: flag(),
  manual: flag(),
  template: text(undefined),
  label: text(undefined),
  source: {
    attribute: false,
    fallback: undefined,
    accepts: 'a function',
    read: (value) => (typeof value === 'function' ? value : undefined),
  } as Setting,
  initialPage: {
    attribute: false,
    fallback: undefined,
    accepts: 'an object with an array of items',
    read: (value) => (Array.isArray((value as InitialPage).items) ? value : undefined),
  } as Setting,
  params: {
    fallback: undefined,
    accepts: 'an object or a query string',
    read(value) {
      try {
        toSearchParams(value as Params);
        return value;
      } catch {
        return undefined;
      }
    },
  } as Setting,
};
