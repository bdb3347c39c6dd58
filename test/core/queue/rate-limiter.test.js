import { expect } from '@open-wc/testing';
import { RateLimiter } from '../../../core/queue/rate-limiter.ts';
import { observe, range } from '../../support/observe.js';
import { VirtualClock } from '../../support/virtual-clock.js';

describe('RateLimiter', () => {
  let clock, limiter, starts;
  const create = (limit, interval, options) => {
    clock = new VirtualClock();
    limiter = new RateLimiter(limit, interval, { clock, ...options });
    starts = [];
  };
  const add = (count, options) =>
    range(count).map(() => observe(limiter.add(() => starts.push(clock.now()), options)));
  const times = (...runs) => runs.flatMap(([count, time]) => Array(count).fill(time));

  it('slides its window', async () => {
    create(5, 1000);
    await clock.advance(999);
    add(10);
    expect(clock.timers).to.equal(1);
    await clock.drain();
    expect(starts).to.eql(times([5, 999], [5, 1999]));
  });

  it('spends no quota on aborted tasks', async () => {
    create(1, 1000);
    const controller = new AbortController();
    add(1);
    add(10, { signal: controller.signal });
    controller.abort();
    expect(clock.timers).to.equal(0);
    add(1);
    await clock.drain();
    expect(starts).to.eql([0, 1000]);
  });

  it('holds several windows at once', async () => {
    create(15, 10_000, { windows: [{ limit: 30, interval: 300_000 }] });
    add(40);
    await clock.drain();
    expect(starts).to.eql(times([15, 0], [15, 10_000], [10, 300_000]));
  });

  it('does not catch up after its timers were frozen', async () => {
    create(2, 1000);
    add(12);
    clock.freeze(60_000);
    await clock.advance(0);
    expect(starts).to.eql(times([2, 0], [2, 60_000]));
  });

  it('puts waiting tasks under a new limit or interval', async () => {
    create(1, 1000);
    add(4);
    limiter.limit = 2;
    limiter.interval = 500;
    await clock.drain();
    expect(starts).to.eql([0, 0, 500, 500]);
  });

  it('counts weights, and lets no light task pass a heavy one', async () => {
    create(10, 1000);
    add(2, { weight: 6 });
    add(1);
    await clock.drain();
    expect(starts).to.eql([0, 1000, 1000]);
  });

  it('fits fractions that add up to the limit', () => {
    create(0.3, 1000);
    add(4, { weight: 0.1 });
    expect(starts).to.eql([0, 0, 0]);
  });

  it('refuses a weight that can never fit, also when the limit falls', async () => {
    create(10, 1000);
    expect(() => add(1, { weight: 11 })).to.throw('weight must be at most the limit of 10; got 11');
    const [, heavy] = add(2, { weight: 8 });
    add(1);
    limiter.limit = 5;
    await clock.drain();
    expect([heavy.state, starts]).to.eql(['rejected', [0, 1000]]);
  });

  it('paces evenly after a burst', async () => {
    create(10, 1000, { burst: 3 });
    add(6);
    await clock.drain();
    expect(starts).to.eql([0, 0, 0, 100, 200, 300]);
  });

  it('names a wrong argument', () => {
    expect(() => new RateLimiter(0, 1000)).to.throw('limit must be a finite number above 0; got 0');
    expect(() => new RateLimiter(1)).to.throw('interval must be');
    expect(() => new RateLimiter(1, 1, { burst: 0 })).to.throw('burst must be');
  });
});
