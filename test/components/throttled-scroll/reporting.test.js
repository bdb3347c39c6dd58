import { expect, nextFrame } from '@open-wc/testing';
import { sendWheel } from '../../support/engine.js';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { record } from '../interaction.js';
import { mountOwn, resized, scroll, TALL, WIDE } from './mount.js';

const pluck = (details, name) => details.map((detail) => detail[name]);
const states = (host) =>
  ['up', 'down', 'left', 'right', 'at-start', 'at-end'].filter((name) =>
    host.matches(`:state(${name})`),
  );

describe('what <throttled-scroll> reports', () => {
  const clock = useVirtualClock();

  it('is nothing at rest, the first step at once, and the final position an interval later', async () => {
    const { host, details, arrivals } = await mountOwn();
    const start = clock.now();
    const times = record(host, 'throttled-scroll', () => clock.now() - start);
    expect([details, arrivals]).to.eql([[], []]);
    for (const top of [10, 20, 30, 40]) {
      await scroll(host, { top });
      await clock.advance(40);
    }
    await clock.drain();
    expect([times.slice(0, 2), pluck(details, 'top')]).to.eql([
      [0, 100],
      [10, 30, 40],
    ]);
    expect(times[2]).to.be.within(200, 220);
  });

  it('is position, progress, direction and pixels a second', async () => {
    const { host, details } = await mountOwn();
    await scroll(host, { top: 500 });
    await scroll(host, { top: 250 });
    await clock.drain();
    expect(details[1]).to.eql({
      top: 250,
      left: 0,
      progress: 0.25,
      direction: 'up',
      velocity: 2500,
    });
    expect(host.progress).to.equal(0.25);
  });

  it('is not slowed by the rest before a first step', async () => {
    const { host, details } = await mountOwn();
    await scroll(host, { top: 10 });
    await clock.advance(60_000);
    await scroll(host, { top: 20 });
    expect(details[1].velocity).to.be.closeTo(600, 1);
  });

  it('is every frame’s position with interval="frame"', async () => {
    const { host, details } = await mountOwn('interval=" Frame "');
    for (const top of [10, 20, 30]) await scroll(host, { top });
    expect([pluck(details, 'top'), clock.timers]).to.eql([[10, 20, 30], 0]);
  });

  it('follows a real wheel to the end', async () => {
    const { host, arrivals } = await mountOwn(
      'interval="frame"',
      '<div style="height: 150px"></div>',
    );
    const { left, top } = host.getBoundingClientRect();
    await sendWheel({ position: [left + 50, top + 50].map(Math.round), deltaY: 500 });
    while (!arrivals.length) await nextFrame();
    expect([host.progress, arrivals]).to.eql([1, ['reach-end']]);
  });

  it('still includes the final position when a setting changes meanwhile', async () => {
    const { host, details } = await mountOwn();
    await scroll(host, { top: 10 });
    await scroll(host, { top: 20 });
    host.interval = 500;
    await resized();
    expect(pluck(details, 'top')).to.eql([10, 20]);
  });

  for (const [layout, content, style, end, direction] of [
    ['left to right', WIDE, '', { left: 1000 }, 'right'],
    ['right to left', WIDE, 'direction: rtl', { left: -1000 }, 'left'],
    [
      'in a reversed row',
      WIDE,
      'display: flex; flex-direction: row-reverse',
      { left: -1000 },
      'left',
    ],
    ['in vertical writing', WIDE, 'writing-mode: vertical-rl', { left: -1000 }, 'left'],
    [
      'in a reversed column',
      '<div style="flex: 0 0 1100px"></div>',
      'display: flex; flex-direction: column-reverse',
      { top: -1000 },
      'up',
    ],
  ]) {
    it(`goes from 0 to 1 ${layout}`, async () => {
      const { host, details, arrivals } = await mountOwn('interval="frame"', content, style);
      await scroll(host, { top: end.top / 4, left: end.left / 4 });
      await scroll(host, end);
      expect([pluck(details, 'progress'), arrivals]).to.eql([[0.25, 1], ['reach-end']]);
      expect(states(host)).to.eql([direction, 'at-end']);
    });
  }

  it('is measured along the axis that is asked for', async () => {
    const { host } = await mountOwn('interval="frame"', TALL + WIDE.replace('10px"', '0.1px"'));
    await scroll(host, { top: 100, left: 500 });
    expect(host.progress).to.be.closeTo(0.1, 0.001);
    host.axis = 'horizontal';
    await resized();
    expect(host.progress).to.equal(0.5);
  });

  for (const zoom of [0.67, 0.9, 1.1]) {
    it(`reaches the end at a zoom of ${zoom}`, async () => {
      const content = '<div style="height: 1033.6px"></div>';
      const { host, arrivals } = await mountOwn('', content, `height: 100.4px; zoom: ${zoom}`);
      await scroll(host, { top: 5000 });
      expect([host.progress, arrivals]).to.eql([1, ['reach-end']]);
    });
  }

  it('is one event an arrival within the threshold', async () => {
    const { host, arrivals } = await mountOwn('interval="frame" threshold="100 PX"');
    for (const top of [50, 850, 900, 1000, 950, 500, 1000, 100, 0]) await scroll(host, { top });
    expect(arrivals).to.eql(['reach-end', 'reach-end', 'reach-start']);
  });

  it('includes progress that a resize has changed, of the content or of the box', async () => {
    const { host, details } = await mountOwn('interval="frame"');
    await scroll(host, { top: 500 });
    host.firstElementChild.style.height = '2100px';
    await resized();
    host.style.height = '1100px';
    await resized();
    expect(pluck(details, 'progress')).to.eql([0.5, 0.25, 0.5]);
    expect([details[2].direction, details[2].velocity]).to.eql(['none', 0]);
  });

  it('includes the end again after content was added at it', async () => {
    const { host, arrivals } = await mountOwn('interval="frame"', '');
    expect(arrivals).to.eql(['reach-end']);
    host.insertAdjacentHTML('beforeend', TALL);
    await resized();
    await scroll(host, { top: 1000 });
    expect(arrivals).to.eql(['reach-end', 'reach-end']);
  });

  it('includes the end again when the content grows but its end stays within the threshold', async () => {
    const { host, arrivals } = await mountOwn('interval="frame" threshold="300"');
    await scroll(host, { top: 1000 });
    for (let rows = 0; rows < 4; rows++) {
      host.insertAdjacentHTML('beforeend', '<div style="height: 120px"></div>');
      await resized();
    }
    // The third row takes the end out of reach.
    expect(arrivals).to.have.length(3);
  });

  it('includes the end again when the content grows and still fits, but not when it shrinks', async () => {
    const row = '<div style="height: 20px"></div>';
    const { host, arrivals } = await mountOwn('interval="frame"', row);
    host.insertAdjacentHTML('beforeend', row);
    await resized();
    host.lastElementChild.remove();
    await resized();
    expect(arrivals).to.eql(['reach-end', 'reach-end']);
  });

  it('is nothing while hidden', async () => {
    const { details, arrivals } = await mountOwn('hidden');
    expect([details, arrivals]).to.eql([[], []]);
  });

  it('reaches CSS for the indicator, and does not restyle the content', async () => {
    const { host } = await mountOwn('', `<div slot="indicator"><b></b></div>${TALL}`);
    const progress = (element) => getComputedStyle(element).getPropertyValue('--scroll-progress');
    expect([progress(host.querySelector('b')), states(host)]).to.eql(['0', ['at-start']]);
    await scroll(host, { top: 500 });
    expect([host.querySelector('b'), host.lastElementChild].map(progress)).to.eql(['0.5', '']);
    expect(states(host)).to.eql(['down']);
  });

  it('is nothing for a move, which keeps the position', async () => {
    const { page, host, details } = await mountOwn('interval="frame"');
    await scroll(host, { top: 500 });
    page.prepend(host);
    await resized();
    expect([host.scrollTop, pluck(details, 'top')]).to.eql([500, [500]]);
  });
});
