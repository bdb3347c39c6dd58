import { createElement } from '../create-element.js';
import { Chart } from './chart.js';
import { formatCount, formatDuration, formatLane, formatRate } from './format.js';
import type { MonitorLabels } from './labels.js';
import type { LaneHistory, Second } from './lane-history.js';

/** Rates are means over this many whole seconds, which steadies the figures. */
const RECENT_SECONDS = 3;

/** One lane: its state, its chart, and its progress through a burst. */
export class LaneView {
  readonly node: HTMLElement;
  readonly #lane: LaneHistory;
  readonly #labels: MonitorLabels;
  readonly #chart: Chart;
  readonly #state = createElement('span');
  readonly #sent = createElement('span', { class: 'key sent' });
  readonly #refused = createElement('span', { class: 'key refused' });
  readonly #limit = createElement('span', { class: 'key limit' });
  readonly #load = createElement('span', { class: 'load' });
  readonly #burst = createElement('span', { class: 'burst' });
  readonly #progress: HTMLProgressElement;

  constructor(lane: LaneHistory, labels: MonitorLabels) {
    this.#lane = lane;
    this.#labels = labels;
    this.#chart = new Chart(labels);
    this.#progress = createElement('progress', { part: 'progress', 'aria-label': labels.progress });
    const { place, media } = formatLane(lane.name);
    const name = createElement('b', { class: 'name', title: place }, place);
    const kind = media ? createElement('span', { class: 'badge' }, labels.media) : '';
    this.node = createElement(
      'div',
      { class: 'lane', part: 'lane' },
      createElement('div', { class: 'line' }, name, kind, this.#state, this.#load),
      this.#chart.node,
      createElement('div', { class: 'keys rates' }, this.#sent, this.#refused, this.#limit),
      this.#progress,
      this.#burst,
    );
  }

  draw(now: number): void {
    const labels = this.#labels;
    const { stats } = this.#lane;
    const { state = 'open', rate = Infinity, concurrency = Infinity } = stats ?? {};
    const { waiting = 0, running = 0 } = stats ?? {};
    const seconds = this.#lane.seconds(now);
    const recent = (name: keyof Second): number => meanOf(seconds, name);

    this.node.classList.toggle('resting', !this.#lane.isMoving(now));
    this.#state.className = `badge ${state}`;
    this.#state.textContent = state === 'open' ? '' : labels[state];
    this.#chart.draw(seconds);
    this.#sent.textContent = `${formatRate(recent('sent'))} ${labels.sent}`;
    this.#refused.textContent = `${formatRate(recent('refused'))} ${labels.refused}`;
    this.#limit.textContent =
      rate < Infinity ? `${formatRate(rate)} ${labels.limit}` : labels.unlimited;
    const slots = concurrency < Infinity ? `/${formatCount(Math.floor(concurrency))}` : '';
    this.#load.textContent = `${formatCount(waiting)} ${labels.waiting} · ${formatCount(running)}${slots} ${labels.running}`;
    this.#drawBurst(recent('ended'));
  }

  #drawBurst(perSecond: number): void {
    const { burst, outstanding } = this.#lane;
    const ended = burst?.ended ?? 0;
    const total = ended + outstanding;
    this.#progress.value = total && ended / total;
    this.#progress.classList.toggle('over', !outstanding);

    const facts = total ? [`${formatCount(ended)} / ${formatCount(total)}`] : [];
    if (burst?.end !== undefined) facts.push(formatDuration(burst.end - burst.start));
    else if (perSecond && outstanding > perSecond) {
      const seconds = Math.ceil(outstanding / perSecond);
      facts.push(`${formatDuration(seconds * 1000)} ${this.#labels.remaining}`);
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
