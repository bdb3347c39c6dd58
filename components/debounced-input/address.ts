import type { Entry } from '../base/list-filters.js';
import { readControl, writeControls, type Control } from './controls.js';

export type Groups = Map<string, Control[]>;

/** What each control's markup said when first seen. React rewrites it with every value. */
const defaults = new WeakMap<Control, string[]>();

function defaultsOf(controls: Control[]): string[] {
  return controls.flatMap((control) => {
    const values = defaults.get(control) ?? readControl(control, true);
    defaults.set(control, values);
    return values;
  });
}

function shareable(groups: Groups): [string, Control[]][] {
  return [...groups].filter(([, controls]) => controls.every(({ type }) => type !== 'password'));
}

/** Fills the controls that the address names. With `all`, the others return to their defaults. */
export function readAddress(groups: Groups, all?: boolean): void {
  const query = new URLSearchParams(location.search);
  for (const [name, controls] of shareable(groups)) {
    const initial = defaultsOf(controls);
    if (query.has(name)) writeControls(controls, query.getAll(name), true);
    else if (all) writeControls(controls, initial, true);
  }
}

/** Puts `entries` in the address, leaving the rest of it and the router's state as they are. */
export function writeAddress(groups: Groups, entries: Entry[], replace: boolean): void {
  const url = new URL(location.href);
  const query = url.searchParams;
  const before = String(query);
  for (const [name, controls] of shareable(groups)) {
    query.delete(name);
    for (const entry of entries) if (entry[0] === name) query.append(...entry);
    // Without its name in the address, an emptied control would come back with its default.
    if (!query.has(name) && defaultsOf(controls).some(Boolean)) query.append(name, '');
  }
  if (String(query) !== before)
    history[replace ? 'replaceState' : 'pushState'](history.state, '', url);
}
