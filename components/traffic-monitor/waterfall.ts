import { createElement } from '../dom/create-element.js';
import { setAttributes } from '../dom/set-attributes.js';
import type { MonitorLabels } from './labels.js';
import type { Filter, Recording } from './recording.js';
import { describeRequest, requestRows, rowId } from './request-rows.js';
import type { Trace } from './trace.js';

/**
 * The list of requests, and the details of the one that is selected. It is a listbox that keeps the
 * focus itself, because its rows are replaced several times a second.
 */
export class Waterfall {
  readonly nodes: HTMLElement[];
  readonly #list: HTMLElement;
  readonly #details = createElement('p', { part: 'details', hidden: '' });
  readonly #labels: MonitorLabels;
  readonly #redraw: () => void;
  /** In the order of the rows. */
  #traces: Trace[] = [];
  #selected?: Trace;
  #rowsKey?: string;

  constructor(labels: MonitorLabels, redraw: () => void) {
    this.#labels = labels;
    this.#redraw = redraw;
    this.#list = createElement('ol', {
      part: 'waterfall',
      role: 'listbox',
      tabindex: '0',
      'aria-label': labels.requests,
      'data-empty': labels.empty,
    });
    this.nodes = [this.#list, this.#details];
    this.#list.addEventListener('keydown', (event) => this.#onKey(event));
    // No click comes if the row is replaced while it is pressed, and a screen reader may send only a click.
    for (const type of ['pointerup', 'click']) {
      this.#list.addEventListener(type, ({ target }) => {
        const id = (target as Element).closest('li')?.id;
        if (id) this.#select(this.#traces.find((trace) => rowId(trace) === id));
      });
    }
  }

  draw(recording: Recording, filter: Filter, now: number, showQuery: boolean): void {
    const options = { now, labels: this.#labels, showQuery };
    const traces = recording.rows(filter);
    this.#traces = [...traces].reverse();
    // Rows that have not changed are left alone, so that their text can be selected.
    const key = [
      showQuery,
      ...traces.map((trace) => [trace.id, trace.result, trace.end(now)]),
    ].join();
    if (key !== this.#rowsKey) this.#list.replaceChildren(...requestRows(traces, options));
    this.#rowsKey = key;

    const selected = (this.#selected &&= this.#follow(this.#selected, recording));
    const active = this.#list.children[this.#selectedIndex];
    for (const row of this.#list.children)
      setAttributes(row, { 'aria-selected': String(row === active) });
    setAttributes(this.#list, { 'aria-activedescendant': active?.id });
    this.#details.hidden = !selected;
    const details = selected ? describeRequest(selected, options) : '';
    if (this.#details.textContent !== details) this.#details.textContent = details;
  }

  deselect(): void {
    this.#selected = undefined;
  }

  get #selectedIndex(): number {
    return this.#traces.findIndex(({ id }) => id === this.#selected?.id);
  }

  /** The selected request as this recording has it. Its details stay after newer rows push it out. */
  #follow(selected: Trace, recording: Recording): Trace | undefined {
    if (selected.result) return selected;
    return this.#traces[this.#selectedIndex] ?? recording.outstanding(selected.id);
  }

  #select(trace: Trace | undefined): void {
    this.#selected = trace;
    this.#redraw();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape' && this.#selected) {
      event.preventDefault();
      return this.#select(undefined);
    }
    const at = this.#selectedIndex;
    const last = this.#traces.length - 1;
    const next = {
      ArrowDown: Math.min(at + 1, last),
      ArrowUp: Math.max(at - 1, 0),
      Home: 0,
      End: last,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.#select(this.#traces[next]);
    this.#list.children[next]?.scrollIntoView({ block: 'nearest' });
  }
}
