import { createElement } from '../dom/create-element.js';
import { formatCount, formatLane, formatLoad } from './format.js';
import type { MonitorLabels } from './labels.js';
import type { LaneHistory } from './lane-history.js';
import { LaneView } from './lane-view.js';
import type { Recording } from './recording.js';
import { stateOf } from './status.js';
import { Waterfall } from './waterfall.js';

const TOTALS = [
  'sent',
  'refused',
  'completed',
  'failed',
  'aborted',
  'cached',
  'shared',
  'batched',
] as const;

/** Milliseconds for which a lane still counts as busy, so that lanes do not swap places at every lull. */
const LULL_MS = 3000;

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
  readonly #lanes: HTMLElement;
  readonly #filter: HTMLSelectElement;
  readonly #waterfall: Waterfall;
  readonly #body: HTMLElement;
  #views = new Map<string, LaneView>();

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
    this.#lanes = createElement('div', {
      class: 'lanes',
      role: 'group',
      tabindex: '0',
      'aria-label': labels.lanes,
    });
    this.#waterfall = new Waterfall(labels, actions.redraw);
    this.#body = createElement(
      'div',
      { class: 'body' },
      createElement('dl', { part: 'totals' }, ...totals),
      this.#lanes,
      createElement('div', { class: 'line keys legend' }, this.#filter, ...keys),
      ...this.#waterfall.nodes,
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
    const health = healthOf(recording);
    this.#light.className = `light ${health}`;
    // The state is also in words, for those who cannot tell the light's colours apart.
    const trouble = health === 'down' || health === 'paused' ? labels[health] : '';
    const load = formatLoad({ waiting, running }, labels);
    this.#summary.textContent = [trouble, load].filter(Boolean).join(' · ');
    this.#body.hidden = collapsed;
    if (collapsed) return;

    for (const [name, figure] of this.#totals) {
      setText(figure, formatCount(recording.count(name)));
      figure.classList.toggle('some', recording.count(name) > 0);
    }
    this.#drawLanes([...recording.lanes.values()].reverse(), now);
    this.#waterfall.draw(recording, this.#filter.value, now, showQuery);
  }

  /** Closes the details of the selected request. */
  deselect(): void {
    this.#waterfall.deselect();
  }

  /** @param lanes Newest first, which is their order where they are equally urgent. */
  #drawLanes(lanes: LaneHistory[], now: number): void {
    if (lanes.length !== this.#views.size || !lanes.every(({ name }) => this.#views.has(name))) {
      this.#views = new Map(lanes.map(({ name }) => [name, new LaneView(name, this.#labels)]));
      this.#offerFilters(lanes);
    }
    lanes.sort((one, other) => urgencyOf(other, now) - urgencyOf(one, now));
    for (const [at, lane] of lanes.entries()) {
      const view = this.#views.get(lane.name)!;
      view.draw(lane, now);
      const occupant = this.#lanes.children[at] ?? null;
      if (occupant !== view.node) this.#lanes.insertBefore(view.node, occupant);
    }
    while (this.#lanes.children.length > lanes.length) this.#lanes.lastChild!.remove();
    this.#lanes.hidden = !lanes.length;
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

/** Lanes that are held come first, then the busy ones, then those with something in their chart. */
function urgencyOf(lane: LaneHistory, now: number): number {
  if (lane.outstanding && stateOf(lane.stats) !== 'open') return 3;
  if (lane.outstanding || now - lane.latest < LULL_MS) return 2;
  return lane.isMoving(now) ? 1 : 0;
}

/** The worst state of any lane, or else whether anything is under way. */
function healthOf({ lanes }: Recording): 'down' | 'paused' | 'open' | 'idle' {
  const all = [...lanes.values()];
  const trouble = (['down', 'paused'] as const).find((state) =>
    all.some(({ stats }) => stateOf(stats) === state),
  );
  return trouble ?? (all.some(({ outstanding }) => outstanding) ? 'open' : 'idle');
}

/** Safari drops a click whose text node is replaced while the button is down. */
function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
