import { createElement } from '../dom/create-element.js';
import { Chart } from './chart.js';
import { formatCount, formatDuration, formatLane, formatLoad, formatRate } from './format.js';
import type { MonitorLabels } from './labels.js';
import type { LaneHistory, Second } from './lane-history.js';
import { routeRows } from './route-rows.js';
import { chartedRate, laneReasons, stateOf } from './status.js';

/** Rates are means over this many whole seconds, which steadies the figures. */
const RECENT_SECONDS = 3;

/** One lane: why its requests wait, its chart, its progress through a burst, and its routes. */
export class LaneView {
  readonly node: HTMLElement;
  readonly #labels: MonitorLabels;
  readonly #chart: Chart;
  readonly #state = createElement('span');
  readonly #sent = createElement('span', { class: 'key sent' });
  readonly #refused = createElement('span', { class: 'key refused' });
  readonly #limit = createElement('span', { class: 'key limit' });
  readonly #load = createElement('span', { class: 'load' });
  readonly #burst = createElement('span', { class: 'burst' });
  readonly #reasons = createElement('div', { class: 'reasons' });
  readonly #progress: HTMLProgressElement;
  readonly #routes: HTMLElement;

  constructor(laneName: string, labels: MonitorLabels) {
    this.#labels = labels;
    this.#chart = new Chart(labels);
    this.#progress = createElement('progress', { part: 'progress', 'aria-label': labels.progress });
    this.#routes = createElement('ul', { class: 'routes', 'aria-label': labels.routes });
    const { place, media } = formatLane(laneName);
    const name = createElement('b', { class: 'name', title: place }, place);
    const kind = media ? createElement('span', { class: 'badge' }, labels.media) : '';
    this.node = createElement(
      'div',
      { class: 'lane', part: 'lane' },
      createElement('div', { class: 'line' }, name, kind, this.#state, this.#load),
      this.#reasons,
      this.#chart.node,
      createElement('div', { class: 'keys rates' }, this.#sent, this.#refused, this.#limit),
      createElement('div', { class: 'line' }, this.#progress, this.#burst),
      this.#routes,
    );
  }

  draw(lane: LaneHistory, now: number): void {
    const labels = this.#labels;
    const { stats } = lane;
    const state = stateOf(stats);
    const rate = stats ? chartedRate(stats) : Infinity;
    const reasons = stats ? laneReasons(stats, labels) : [];
    const seconds = lane.seconds(now);
    const recent = (name: keyof Second): string => formatRate(meanOf(seconds, name), labels);

    this.node.classList.toggle('resting', !lane.isMoving(now));
    this.#state.className = `badge ${state}`;
    this.#state.textContent = state === 'open' ? '' : labels[state];
    this.#load.textContent = stats ? formatLoad(stats, labels) : '';
    this.#reasons.replaceChildren(
      ...reasons.map((text) => createElement('p', { part: 'reason' }, text)),
    );
    this.#chart.draw(seconds);
    this.#sent.textContent = `${recent('sent')} ${labels.sent}`;
    this.#refused.textContent = `${recent('refused')} ${labels.refused}`;
    this.#limit.textContent = rate < Infinity ? `${formatRate(rate, labels)} ${labels.limit}` : '';
    // The recent rate says nothing about the time left while requests are held.
    this.#drawBurst(lane, state === 'open' ? meanOf(seconds, 'ended') : 0);
    this.#routes.replaceChildren(...(stats ? routeRows(stats, labels) : []));
  }

  #drawBurst({ burst, outstanding }: LaneHistory, perSecond: number): void {
    const labels = this.#labels;
    const { ended = 0, aborted = 0 } = burst ?? {};
    const total = ended + aborted + outstanding;
    this.#progress.value = total && ended / total;
    this.#progress.classList.toggle('over', !outstanding);

    const facts = total ? [`${formatCount(ended)} / ${formatCount(total)}`] : [];
    for (const name of ['failed', 'aborted'] as const) {
      if (burst?.[name]) facts.push(`${formatCount(burst[name])} ${labels[name]}`);
    }
    if (burst?.end !== undefined) facts.push(formatDuration(burst.end - burst.start, labels));
    else if (perSecond && outstanding > perSecond) {
      const seconds = Math.ceil(outstanding / perSecond);
      facts.push(`${formatDuration(seconds * 1000, labels)} ${labels.remaining}`);
    }
    this.#burst.textContent = facts.join(' · ');
  }
}

/** Leaves out the second under way, and the quiet ones before a burst began. */
function meanOf(seconds: Second[], name: keyof Second): number {
  const recent = seconds.slice(-RECENT_SECONDS - 1, -1);
  while (recent.length > 1 && !recent[0]!.sent && !recent[0]!.ended) recent.shift();
  return recent.reduce((sum, second) => sum + second[name], 0) / recent.length;
}
