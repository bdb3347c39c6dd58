import type { Entry } from '../base/list-filters.js';
import { writeControls, type Control } from './controls.js';
import { defaultsOf, markupOf, saveDefaults } from './defaults.js';
import { firstPagePath, isPagingParam } from './paging-params.js';

export type Groups = Map<string, Control[]>;

/** The controls that have been seen to hold a secret. "Show password" changes a field's type. */
const secrets = new WeakSet<Control>();

function isSecret(control: Control): boolean {
  const { type, name = '' } = control;
  if (
    type === 'password' ||
    /password|one-time-code|cc-/i.test(control.getAttribute('autocomplete') ?? '') ||
    (type === 'hidden' && /[cx]srf|token|nonce/i.test(name))
  )
    secrets.add(control);
  return secrets.has(control);
}

/** The groups that may appear in the address. */
function shareable(groups: Groups): [string, Control[]][] {
  return [...groups].filter(([, controls]) => !controls.filter(isSecret).length);
}

/** Fills the controls that the address names. With `all`, the others return to their defaults. */
export function readAddress(groups: Groups, all?: boolean): void {
  const query = new URLSearchParams(location.search);
  for (const [name, controls] of shareable(groups)) {
    const initial = defaultsOf(name, controls);
    if (query.has(name)) writeControls(controls, query.getAll(name), true);
    else if (all) writeControls(controls, initial, true);
  }
}

interface WriteOptions {
  /** Replaces the current history entry instead of adding one. */
  replace: boolean;
  /** The parameters that hold a position in the results. Without it, they are recognised by name. */
  pageParams?: string;
}

/**
 * Puts `entries` in the address, and removes the page number, which belongs to the old results. The
 * rest of the address and the router's state stay as they are.
 */
export function writeAddress(groups: Groups, entries: Entry[], options: WriteOptions): void {
  const url = new URL(location.href);
  const query = url.searchParams;
  const before = String(query);
  for (const [name, controls] of shareable(groups)) {
    query.delete(name);
    for (const entry of entries) if (entry[0] === name) query.append(...entry);
    // Without its name in the address, an emptied control would come back with its default.
    if (!query.has(name) && markupOf(name, controls).some(Boolean)) query.append(name, '');
  }
  if (String(query) === before) return;

  const stated = options.pageParams?.split(/[\s,]+/);
  const isPosition = (name: string): boolean =>
    stated?.includes(name) ?? isPagingParam(name, query);
  for (const name of [...query.keys()].filter(isPosition))
    if (!groups.has(name) && !isOtherFilter(name)) query.delete(name);
  if (!stated) url.pathname = firstPagePath(url.pathname);
  const state: unknown = history.state;
  if (!options.replace) saveDefaults(shareable(groups));
  history[options.replace ? 'replaceState' : 'pushState'](state, '', url);
}

/** Whether another `<debounced-input>` has a control of this name. */
function isOtherFilter(name: string): boolean {
  return [...document.getElementsByName(name)].some((control) =>
    control.closest('debounced-input'),
  );
}
