import { parseUrl } from '../../core/http/url.js';
import { toSearchParams } from '../../core/paging/params.js';
import { inputsFor, readFilters } from '../base/list-filters.js';
import { firstPageUrl } from './page-numbers.js';
import type { Page } from './page.js';

type Control = HTMLInputElement | HTMLSelectElement;

/** Turns the values of the `<debounced-input>`s that point at the host into a page's address. */
export class Search {
  readonly #host: Element;
  /** The first page of the series that the browser opened. */
  readonly #start: URL;
  readonly #base: string;
  /** Every name that has had a value. Once it has none, it must leave the address too. */
  readonly #names = new Set<string>();
  /** The values that the items belong to. Unknown if the reader was quicker than this script. */
  #applied?: string;
  /** The query that the items belong to, sorted by name. */
  #query: string;

  constructor(host: Element, page: Page) {
    this.#host = host;
    this.#start = firstPageUrl(page);
    this.#base = page.base;
    this.#query = String(toSearchParams(this.#start.searchParams));
    const values = this.#read();
    const served = new URL(page.url).searchParams;
    const edited = this.#controls().filter(isEdited);
    const isServed = ({ name }: Control): boolean =>
      String(values.getAll(name)) === String(served.getAll(name));
    for (const { name } of edited) this.#names.add(name);
    if (edited.every(isServed)) this.#applied = String(values);
  }

  /** The address of the first page of results, if the values have changed since the last call. */
  takeChange(): string | undefined {
    const values = this.#read();
    if (String(values) === this.#applied) return undefined;
    this.#applied = String(values);

    const url = new URL(this.#start);
    // Without JavaScript, this is where the search would go.
    const action = this.#controls()[0]?.form?.getAttribute('action');
    if (action) url.pathname = parseUrl(action, this.#base)?.pathname ?? url.pathname;
    for (const name of this.#names) url.searchParams.delete(name);
    for (const [name, value] of values) url.searchParams.append(name, value);
    // An input that arrives late may only repeat what the address said.
    const query = String(toSearchParams(url.searchParams));
    if (query === this.#query) return undefined;
    this.#query = query;
    return url.href;
  }

  #read(): URLSearchParams {
    const values = toSearchParams(readFilters(this.#host));
    for (const name of values.keys()) this.#names.add(name);
    return values;
  }

  #controls(): Control[] {
    if (!this.#host.id) return [];
    return inputsFor(this.#host).flatMap((input) => [
      ...input.querySelectorAll<Control>('input[name], select[name]'),
    ]);
  }
}

/** Whether a control holds something other than what the server's markup gave it. */
function isEdited(control: Control): boolean {
  if (control instanceof HTMLSelectElement)
    return [...control.options].some((option) =>
      option.selected ? !option.defaultSelected && option.index > 0 : option.defaultSelected,
    );
  return /checkbox|radio/.test(control.type)
    ? control.checked !== control.defaultChecked
    : control.value !== control.defaultValue;
}
