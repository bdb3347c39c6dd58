/**
 * How `<debounced-input for="id">` filters a list. The list asks for the values and is only told
 * when to ask again, so its own `params` are never written to and neither tag knows the other.
 */
import { navigationTiming } from '../dom/navigation-timing.js';
import { documentParsed, tagDefined } from './markup-ready.js';

/** Values by control name. A name with several values, as checkboxes have, holds an array. */
export type Filters = Record<string, string | string[]>;

export type Entry = [name: string, value: string];

/** Sent to a list's root node, where whatever points at the list adds its entries. */
const COLLECT = 'sluice-collect-filters';
type Collection = CustomEvent<{ id: string; offers: Entry[][] }>;

/** Sent to a list when `readFilters` may give something new. */
export const FILTERS_CHANGED = 'sluice-filters-changed';

const INPUT_TAG = 'debounced-input';

/** Groups entries by name, in order. */
export function toFilters(entries: Entry[]): Filters {
  const groups = new Map<string, string | string[]>();
  for (const [name, value] of entries) {
    const earlier = groups.get(name);
    groups.set(name, earlier === undefined ? value : [earlier, value].flat());
  }
  return Object.fromEntries(groups);
}

/** The non-empty values of every input that points at `list`, to be spread over its `params`. */
export function readFilters(list: Element): Filters {
  return toFilters(collect(list).flat());
}

/** The `<debounced-input>` elements that point at `list`. */
export function inputsFor(list: Element): Element[] {
  const id = CSS.escape(list.id);
  const root = list.getRootNode() as ParentNode;
  return [...root.querySelectorAll(`${INPUT_TAG}:is([for="${id}"], [for="#${id}"])`)];
}

/** Resolves once the values that the page was opened with can be read. Never rejects. */
export async function filtersReady(list: Element): Promise<void> {
  if (!list.id) return;
  // An input may follow the list in the markup.
  await documentParsed();

  if (inputsFor(list).some((input) => !input.matches(':defined'))) await tagDefined(INPUT_TAG);

  if (awaitsRefill() && collect(list).length)
    await new Promise((shown) => addEventListener('pageshow', shown, { once: true }));
}

/** After Back, Chromium puts the reader's text back in the controls only just before `pageshow`. */
export function awaitsRefill(): boolean {
  return document.readyState !== 'complete' && navigationTiming()?.type === 'back_forward';
}

/** Answers for the list with this id under `root`, until the returned function is called. */
export function offerFilters(
  root: Document | ShadowRoot,
  id: string,
  read: () => Entry[],
): () => void {
  const answer = (event: Event): void => {
    const { detail } = event as Collection;
    if (detail.id === id) detail.offers.push(read());
  };
  root.addEventListener(COLLECT, answer);
  return () => root.removeEventListener(COLLECT, answer);
}

/** Has the list with this id, if there is one yet, read its filters again. */
export function announceFilters(root: Document | ShadowRoot, id: string): void {
  root.getElementById(id)?.dispatchEvent(new Event(FILTERS_CHANGED));
}

function collect(list: Element): Entry[][] {
  const event: Collection = new CustomEvent(COLLECT, { detail: { id: list.id, offers: [] } });
  list.getRootNode().dispatchEvent(event);
  return event.detail.offers;
}
