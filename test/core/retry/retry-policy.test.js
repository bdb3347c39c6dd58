import { expect } from '@open-wc/testing';
import { RetryPolicy } from '../../../core/retry/retry-policy.ts';
import { observe, watchedController } from '../../support/observe.js';
import { VirtualClock } from '../../support/virtual-clock.js';

describe('RetryPolicy', () => {
  let clock, times;
  beforeEach(() => {
    clock = new VirtualClock();
    times = [];
  });
  const create = (options) => new RetryPolicy({ clock, random: () => 0, ...options });
  const failing = ({ attempt }) => {
    times.push(clock.now());
    throw attempt;
  };
  async function outcome(policy, task = failing) {
    const run = observe(policy.run(task));
    await clock.drain();
    return run.value;
  }

  it('retries three times with a doubling floor, then gives the last error', async () => {
    expect([await outcome(create()), times]).to.eql([4, [0, 200, 600, 1400]]);
  });

  it('adds jitter up to the floor again, within maxDelay', async () => {
    await outcome(create({ random: () => 0.5, minDelay: 100, maxDelay: 400, retries: 4 }));
    expect(times).to.eql([0, 150, 450, 750, 1050]);
  });

  it('stops at the first success', async () => {
    const task = (context) => (context.attempt < 2 ? failing(context) : 'done');
    expect([await outcome(create(), task), times]).to.eql(['done', [0]]);
  });

  it('asks the predicate', async () => {
    expect(await outcome(create({ shouldRetry: async (error) => error < 2 }))).to.equal(2);
  });

  it('spends one budget across runs, and earns it back with successes', async () => {
    const policy = create({ budget: { reserve: 4, ratio: 0.5 } });
    const attempts = [await outcome(policy), await outcome(policy), await outcome(policy)];
    await Promise.all([policy.run(() => {}), policy.run(() => {})]);
    expect([...attempts, await outcome(policy)]).to.eql([4, 2, 1, 2]);
  });

  it('rejects at once when aborted in a backoff, and leaves no timer', async () => {
    const controller = watchedController();
    const run = observe(create({ minDelay: 5000 }).run(failing, controller), clock);
    await clock.advance(50);
    controller.abort('enough');
    await clock.advance(0);
    expect(run).to.eql({ state: 'rejected', value: 'enough', at: 50 });
    expect([clock.timers, controller.listeners]).to.eql([0, 0]);
  });

  it('rejects at once when aborted in a task that takes no notice', async () => {
    const controller = new AbortController();
    const run = observe(create().run(() => new Promise(() => {}), controller));
    controller.abort('enough');
    await clock.advance(0);
    expect(run.value).to.equal('enough');
  });

  it('names a wrong argument', () => {
    expect(() => create({ retries: -1 })).to.throw('retries must be a whole number from 0');
    expect(() => create({ budget: { ratio: 0.1 } })).to.throw('budget.reserve must be');
    expect(() => create().run()).to.throw('task must be a function; got undefined');
  });
});
