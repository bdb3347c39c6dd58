import { createElement } from '../dom/create-element.js';
import { setAttributes } from '../dom/set-attributes.js';
import { formatRate } from './format.js';
import type { MonitorLabels } from './labels.js';
import { CHART_SECONDS, type Second } from './lane-history.js';

/** The picture's own units: a second is `STEP` wide, of which its bar takes `BAR`. */
const STEP = 10;
const BAR = 7;
const HEIGHT = 100;

/** Requests a second. A lone request should not fill the chart. */
const LEAST_SCALE = 9;

/** Bars of the requests sent and refused in each second, under a line for the lane's limit. */
export class Chart {
  readonly node: HTMLElement;
  readonly #labels: MonitorLabels;
  readonly #scale = createElement('span', { class: 'scale' });
  readonly #sent = createShape('path', { class: 'sent' });
  readonly #refused = createShape('path', { class: 'refused' });
  readonly #limit = createShape('path', { class: 'limit' });

  constructor(labels: MonitorLabels) {
    this.#labels = labels;
    const viewBox = `0 0 ${CHART_SECONDS * STEP} ${HEIGHT}`;
    const picture = createShape('svg', { viewBox, preserveAspectRatio: 'none' });
    picture.append(this.#sent, this.#refused, this.#limit);
    const attributes = { class: 'chart', part: 'chart', role: 'img', 'aria-label': labels.chart };
    this.node = createElement('div', attributes, picture, this.#scale);
  }

  draw(seconds: Second[]): void {
    const scale = scaleFor(seconds);
    const y = (count: number): number => HEIGHT - (Math.min(count, scale) / scale) * HEIGHT;
    const bar = (count: number, at: number): string =>
      count ? `M${at * STEP} ${HEIGHT}V${y(count)}h${BAR}V${HEIGHT}z` : '';
    const step = ({ rate }: Second, at: number): string => {
      if (rate > scale) return '';
      const continues = (seconds[at - 1]?.rate ?? Infinity) <= scale;
      return `${continues ? 'L' : 'M'}${at * STEP} ${y(rate)}h${STEP}`;
    };

    this.#sent.setAttribute('d', seconds.map(({ sent }, at) => bar(sent, at)).join(''));
    this.#refused.setAttribute('d', seconds.map(({ refused }, at) => bar(refused, at)).join(''));
    this.#limit.setAttribute('d', seconds.map(step).join(''));
    this.#scale.textContent = formatRate(scale, this.#labels);
  }
}

/** A round figure above every bar, and above the limit unless that would dwarf the bars. */
function scaleFor(seconds: Second[]): number {
  const tallest = Math.max(LEAST_SCALE, ...seconds.flatMap(({ sent, refused }) => [sent, refused]));
  const limits = seconds.map(({ rate }) => rate).filter((rate) => rate <= 4 * tallest);
  const top = Math.max(tallest, ...limits);
  const unit = Math.ceil(10 ** Math.floor(Math.log10(top)) / 2);
  return (Math.floor(top / unit) + 1) * unit;
}

function createShape(tag: 'svg' | 'path', attributes: Record<string, string>): SVGElement {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  setAttributes(shape, attributes);
  return shape;
}
