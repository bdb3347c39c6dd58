import { createElement } from '../create-element.js';
import { formatCount, formatLane } from './format.js';
import type { MonitorLabels } from './labels.js';
import type { LaneHistory } from './lane-history.js';
import { LaneView } from './lane-view.js';
import { TOTALS, type Recording } from './recording.js';
import type { Trace } from './trace.js';
import { waterfallRows } from './waterfall.js';

/** What the panel's controls ask of the element. */
export interface PanelActions {
  toggle: () => void;
  pause: () => void;
  clear: () => void;
  redraw: () => void;
}

export interface PanelState {
  collapsed: boolean;
  paused: boolean;
  showQuery: boolean;
}

/** The monitor's shadow tree. Its controls are built once, so that drawing never takes the focus. */
export class Panel {
  readonly node: HTMLElement;
  readonly #labels: MonitorLabels;
  readonly #toggle: HTMLButtonElement;
  readonly #pause = createElement('button', { part: 'button' });
  readonly #light = createElement('span');
  readonly #summary = createElement('span', { class: 'summary' });
  readonly #totals = new Map(TOTALS.map((name) => [name, createElement('dd')]));
  readonly #lanes = createElement('div', { class: 'lanes' });
  readonly #filter: HTMLSelectElement;
  readonly #rows: HTMLElement;
  readonly #body: HTMLElement;
  #views = new Map<LaneHistory, LaneView>();
  #rowsKey?: string;

  constructor(labels: MonitorLabels, actions: PanelActions) {
    this.#labels = labels;
    this.#toggle = createElement('button', { class: 'toggle' }, this.#light, labels.heading);
    const clear = createElement('button', { part: 'button' }, labels.clear);
    this.#filter = createElement(
      'select',
      { part: 'filter', 'aria-label': labels.requests },
      new Option(labels.all, 'all'),
      new Option(labels.problems, 'problems'),
    );
    this.#toggle.addEventListener('click', actions.toggle);
    this.#pause.addEventListener('click', actions.pause);
    clear.addEventListener('click', actions.clear);
    this.#filter.addEventListener('change', actions.redraw);

    const totals = [...this.#totals].map(([name, figure]) =>
      createElement('div', { class: name }, createElement('dt', {}, labels[name]), figure),
    );
    const keys = (['waiting', 'backoff', 'transfer'] as const).map((kind) =>
      createElement('span', { class: `key ${kind}` }, labels[kind]),
    );
    this.#rows = createElement('ol', {
      part: 'waterfall',
      tabindex: '0',
      'aria-label': labels.requests,
      'data-empty': labels.empty,
    });
    this.#body = createElement(
      'div',
      { class: 'body' },
      createElement('dl', { part: 'totals' }, ...totals),
      this.#lanes,
      createElement('div', { class: 'line keys legend' }, this.#filter, ...keys),
      this.#rows,
    );
    const header = [this.#toggle, this.#summary, this.#pause, clear];
    this.node = createElement(
      'div',
      { class: 'panel', role: 'group', 'aria-label': labels.heading },
      createElement('div', { class: 'line header', part: 'header' }, ...header),
      this.#body,
    );
  }

  draw(recording: Recording, now: number, { collapsed, paused, showQuery }: PanelState): void {
    const labels = this.#labels;
    const [waiting, running] = [recording.count('waiting'), recording.count('running')];
    this.#toggle.setAttribute('aria-expanded', String(!collapsed));
    setText(this.#pause, paused ? labels.resume : labels.pause);
    this.#light.className = `light ${healthOf(recording)}`;
    this.#summary.textContent = `${formatCount(waiting)} ${labels.waiting} · ${formatCount(running)} ${labels.running}`;
    this.#body.hidden = collapsed;
    if (collapsed) return;

    for (const [name, figure] of this.#totals) {
      setText(figure, formatCount(recording.count(name)));
      figure.classList.toggle('some', recording.count(name) > 0);
    }
    // A new lane is the likeliest to be of interest, so it goes on top.
    this.#drawLanes([...recording.lanes.values()].reverse(), now);
    this.#drawRows(recording.rows(this.#filter.value), now, showQuery);
  }

  /** Leaves rows that have not changed alone, so that they can be pointed at and selected. */
  #drawRows(traces: Trace[], now: number, showQuery: boolean): void {
    const key = [
      showQuery,
      ...traces.map((trace) => [trace.id, trace.result, trace.end(now)]),
    ].join();
    if (key === this.#rowsKey) return;
    this.#rowsKey = key;
    this.#rows.replaceChildren(...waterfallRows(traces, { now, labels: this.#labels, showQuery }));
  }

  #drawLanes(lanes: LaneHistory[], now: number): void {
    if (lanes.length !== this.#views.size || !lanes.every((lane) => this.#views.has(lane))) {
      this.#views = new Map(lanes.map((lane) => [lane, new LaneView(lane, this.#labels)]));
      this.#lanes.replaceChildren(...[...this.#views.values()].map(({ node }) => node));
      this.#offerFilters(lanes);
    }
    for (const view of this.#views.values()) view.draw(now);
  }

  #offerFilters(lanes: LaneHistory[]): void {
    const { value, options } = this.#filter;
    const offers = lanes.map(({ name }) => {
      const { place, media } = formatLane(name);
      return new Option(media ? `${place} (${this.#labels.media})` : place, name);
    });
    this.#filter.replaceChildren(options[0]!, options[1]!, ...offers);
    this.#filter.selectedIndex = Math.max(
      0,
      [...options].findIndex((option) => option.value === value),
    );
  }
}

/** The worst state of any lane, or else whether anything is under way. */
function healthOf({ lanes }: Recording): string {
  const all = [...lanes.values()];
  const trouble = ['down', 'paused'].find((state) =>
    all.some(({ stats }) => stats?.state === state),
  );
  return trouble ?? (all.some(({ outstanding }) => outstanding) ? 'open' : 'idle');
}

/** Safari drops a click whose text node is replaced while the button is down. */
function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
