import { nextFrame } from '@open-wc/testing';
import { loadAll } from '../../components/lazy/visibility-controller.ts';
import { systemClock } from '../../core/timing/clock.ts';
import { engine } from '../support/engine.js';
import { VirtualClock } from '../support/virtual-clock.js';

/** More frames than an element needs to be noticed, found at rest and started. */
const FRAMES_TO_SETTLE = 8;

export const is = (state) => (element) => element.matches(`:state(${state})`);
export const isStarted = (element) => is('loading')(element) || is('loaded')(element);
export const indexesOf = (elements, test) =>
  [...elements].flatMap((element, index) => (test(element) ? [index] : []));
export const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
export const repeat = (count, markup) => range(0, count).map(markup).join('');

export async function until(condition) {
  while (!(await condition())) await nextFrame();
}

export async function settle() {
  for (let frame = 0; frame < FRAMES_TO_SETTLE; frame++) await nextFrame();
}

/** Scrolls by `step` on each of some frames. */
export async function glide(scroller, step, frames) {
  for (let frame = 0; frame < frames; frame++) {
    await nextFrame();
    scroller.scrollBy(step);
  }
}

/**
 * Gives each test of the suite a scope of the demo API, and stops the clock behind backoffs,
 * timeouts and the head start of what is visible.
 */
export function useLazyPage() {
  const realClock = { ...systemClock };
  const page = {
    image: (name, query = '') => `${page.api}/images/${name}?${query}`,
    stats: async (query = '') => (await fetch(`${page.api}/stats?${query}`)).json(),
    requested: async () => (await page.stats()).log.map(({ url }) => url.split(/[/?]/)[2]),
    switches: (switches) =>
      fetch(`${page.api}/switches`, { method: 'PUT', body: JSON.stringify(switches) }),
    release: (only = '') => fetch(`${page.api}/release?only=${only}`, { method: 'POST' }),
    /** Lets each backoff pass until the condition holds, but no attempt time out. */
    retryUntil: (condition) =>
      until(async () => {
        if (condition()) return true;
        await page.clock.advance(100);
      }),
    async loadAll() {
      let done = false;
      loadAll().then(() => (done = true));
      await page.retryUntil(() => done);
    },
  };
  beforeEach(() => {
    page.api = `/api/@${crypto.randomUUID()}`;
    page.clock = new VirtualClock();
    const start = realClock.now();
    Object.assign(systemClock, { now: () => start + page.clock.now(), after: page.clock.after });
  });
  afterEach(() => {
    Object.assign(systemClock, realClock);
    scrollTo(0, 0);
    // WebKit keeps abandoned downloads, which would use up the connections of later tests.
    if (engine === 'webkit') window.stop();
  });
  return page;
}
