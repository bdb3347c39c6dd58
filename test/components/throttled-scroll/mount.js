import { fixture, nextFrame, oneEvent } from '@open-wc/testing';
import '../../../components/throttled-scroll/index.ts';
import { record } from '../interaction.js';

/** A box of 100 px with 1,000 px to scroll. */
export const BOX = 'width: 100px; height: 100px; overflow: auto; scrollbar-width: none';
export const TALL = '<div style="height: 1100px"></div>';
export const WIDE = '<div style="flex: none; width: 1100px; height: 10px"></div>';

/** Lets a change of size be observed, and reported in the frame after. */
export async function resized() {
  for (let frame = 0; frame < 3; frame++) await nextFrame();
}

export async function mount(markup) {
  const page = await fixture(`<div>${markup}</div>`);
  const host = page.querySelector('throttled-scroll');
  const details = record(host, 'throttled-scroll');
  const arrivals = [];
  for (const type of ['reach-start', 'reach-end'])
    host.addEventListener(type, () => arrivals.push(type));
  await resized();
  return { page, host, details, arrivals };
}

export const mountOwn = (attributes = '', content = TALL, style = '') =>
  mount(`<throttled-scroll style="${BOX}; ${style}" ${attributes}>${content}</throttled-scroll>`);

/** Scrolls, and waits until the element has had the browser's event. */
export async function scroll(scroller, offsets) {
  scroller.scrollTo(offsets);
  await oneEvent(scroller, 'scroll');
}
