/*
 * What the controls hold when the address does not name them.
 *
 * That is usually what their markup says. But a server may fill the form from the address, so after
 * a search and a reload the markup holds the search. The real defaults are therefore saved with the
 * history entry that relies on them.
 */
import { readControl, type Control } from './controls.js';

interface HistoryState {
  sluiceDefaults?: Record<string, string[]>;
}

/** What each control's markup said when first seen. React rewrites it with every value. */
const markupValues = new WeakMap<Control, string[]>();
/** The controls whose markup only repeated the address when they were first seen. */
const echoes = new WeakSet<Control>();

function readMarkup(control: Control): string[] {
  const values = readControl(control, true);
  // A `<select>` with no `selected` option shows its first.
  const first = control instanceof HTMLSelectElement && !control.multiple && control.options[0];
  return first && !values.length ? [first.value] : values;
}

/** The values in the markup of the controls that share a name. */
export function markupOf(name: string, controls: Control[]): string[] {
  const unseen = controls.filter((control) => !markupValues.has(control));
  for (const control of unseen) markupValues.set(control, readMarkup(control));
  const values = controls.flatMap((control) => markupValues.get(control)!);
  if (String(values) === String(new URLSearchParams(location.search).getAll(name)))
    for (const control of unseen) echoes.add(control);
  return values;
}

/** The values that a name has in the current history entry, if its address leaves the name out. */
export function defaultsOf(name: string, controls: Control[]): string[] {
  const values = markupOf(name, controls);
  const saved = (history.state as HistoryState | null)?.sluiceDefaults;
  if (saved && Object.hasOwn(saved, name)) return saved[name]!;
  return controls.some((control) => echoes.has(control)) ? [''] : values;
}

/** Saves the defaults that the current entry relies on, before another entry is added after it. */
export function saveDefaults(groups: [string, Control[]][]): void {
  const query = new URLSearchParams(location.search);
  const state = history.state as HistoryState | null;
  const needed = groups
    .map(([name, controls]) => [name, defaultsOf(name, controls)] as const)
    .filter(([name, values]) => !query.has(name) && values.some(Boolean));
  if (!needed.length || typeof state !== 'object') return;
  const sluiceDefaults = { ...state?.sluiceDefaults, ...Object.fromEntries(needed) };
  history.replaceState({ ...state, sluiceDefaults }, '');
}
