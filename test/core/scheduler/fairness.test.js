import { expect } from '@open-wc/testing';
import { bucket, fixedWindow } from '../../simulation/limiters.js';
import { range } from '../../support/observe.js';
import { virtualSite } from '../../support/virtual-site.js';

const POST = { method: 'POST' };
const many = (start, count, prefix, init) => range(count).map((id) => start(prefix + id, init));

/** How long it takes until all the requests that `make` starts have succeeded. */
async function timeOf(clock, make) {
  const from = clock.now();
  const requests = [make()].flat();
  while (requests.some(({ state }) => state === 'pending')) await clock.advance(50);
  expect(requests.map(({ value }) => value.status)).to.eql(requests.map(() => 200));
  return Math.max(...requests.map(({ at }) => at)) - from;
}

describe('a later request', () => {
  async function backlogAtTwentyASecond() {
    const limiter = bucket(20, 10);
    const site = virtualSite({}, ({ at }) => (limiter(at).admitted ? 200 : 429));
    many(site.start, 600, '/items/');
    await site.clock.advance(2000);
    return site;
  }

  it('does not wait behind a backlog, on its route or another', async () => {
    const { clock, start } = await backlogAtTwentyASecond();
    expect(await timeOf(clock, () => start('/items/9999'))).to.be.below(500);
    expect(await timeOf(clock, () => start('/cart', POST))).to.be.below(500);
  });

  it('keeps its retries while a backlog on another route takes the tokens that they share', async () => {
    const limiter = bucket(20, 10);
    const { clock, start } = virtualSite({}, ({ at, path, attempt }) =>
      (path === '/cart' ? attempt > 6 : limiter(at).admitted) ? 200 : 429,
    );
    many(start, 600, '/items/');
    await clock.advance(2000);
    expect(await timeOf(clock, () => start('/cart', POST))).to.be.below(2500);
  });

  it('takes turns with a backlog if it is one of many', async () => {
    const { clock, start } = await backlogAtTwentyASecond();
    expect(await timeOf(clock, () => many(start, 30, '/items/100'))).to.be.below(3500);
  });

  it('does not wait behind a backlog under a stated rate', async () => {
    const { clock, start } = virtualSite({ rate: '100/5s' });
    many(start, 2000, '/items/');
    await clock.advance(7000);
    expect(await timeOf(clock, () => start('/items/9999'))).to.equal(10);
  });

  it('does not wait behind calls that trickle in faster than a limit', async () => {
    const { clock, start } = virtualSite({ concurrency: 1 }, () => ({ latency: 50 }));
    for (const id of range(200)) {
      start(`/log/${id}`);
      await clock.advance(10);
    }
    expect(await timeOf(clock, () => start('/cart'))).to.be.below(500);
  });

  /** A site that states its quota of 100 in five seconds. */
  function siteWithQuota() {
    const limiter = fixedWindow(100, 5000);
    return virtualSite({}, ({ at }) => {
      const { admitted, remaining, reset } = limiter(at);
      const headers = { ratelimit: `"api";r=${remaining};t=${Math.ceil(reset / 1000)}` };
      return { status: admitted ? 200 : 429, headers };
    });
  }

  it('finds the last of a quota left just before the reset, on a new route', async () => {
    const { clock, start } = siteWithQuota();
    many(start, 650, '/orders/', POST);
    await clock.advance(4950);
    expect(await timeOf(clock, () => start('/items/1'))).to.equal(10);
  });

  it('is not left the last of a quota where the backlog would need another window', async () => {
    const { clock, start, times } = siteWithQuota();
    many(start, 300, '/orders/', POST);
    await clock.drain();
    expect(times().at(-1)).to.be.below(15_000);
  });

  it('finds some of a quota left, all through a backlog of POSTs', async () => {
    const { clock, start } = siteWithQuota();
    many(start, 2000, '/orders/', { ...POST, priority: 'low' });
    for (const id of range(20)) {
      await clock.advance(870);
      expect(await timeOf(clock, () => start(`/items/${id}`, { priority: 'high' }))).to.be.below(
        500,
      );
    }
  });

  it('leaves at once behind 60 slow requests', async () => {
    const { clock, start } = virtualSite({}, ({ path }) => ({
      latency: path === '/60' ? 10 : 4000,
    }));
    many(start, 60, '/');
    await clock.advance(20);
    expect(await timeOf(clock, () => start('/60'))).to.equal(10);
  });

  it('finds a connection free beside slow uploads over HTTP/1.1', async () => {
    const { clock, start, traffic } = virtualSite({}, ({ method }) => ({
      latency: method === 'PUT' ? 20_000 : 10,
    }));
    many(start, 40, 'http://plain.test/', { method: 'PUT', body: new Blob([new Uint8Array(5e5)]) });
    await clock.advance(10_000);
    expect(traffic.stats.running).to.equal(5);
    expect(await timeOf(clock, () => start('http://plain.test/status'))).to.equal(10);
  });

  it('never starves a backlog, however many there are of it', async () => {
    const { clock, start } = virtualSite({ concurrency: 1 }, () => ({ latency: 100 }));
    const backlog = many(start, 15, '/import/');
    for (const id of range(300)) {
      start(`/poll/${id}`);
      await clock.advance(90);
    }
    expect(backlog.filter(({ state }) => state === 'pending')).to.eql([]);
  });
});

describe('a burst', () => {
  const sentAtOnce = async (count, init, pathOf = (id) => `/${id}`) => {
    const { clock, start, times } = virtualSite({}, () => ({ latency: 300 }));
    range(count).forEach((id) => start(pathOf(id), init));
    await clock.advance(100);
    return times().length;
  };

  it('of 40 reads leaves at once, on one route or many', async () => {
    expect(await sentAtOnce(40)).to.equal(40);
    expect(
      await sentAtOnce(40, {}, (id) => `/${id < 30 ? 'items' : 'abcdefghij'[id % 10]}/${id}`),
    ).to.equal(40);
  });

  it('of POSTs starts cautiously', async () => {
    expect(await sentAtOnce(40, POST)).to.equal(16);
  });

  it('leaves in call order, across routes too, if it is small', async () => {
    const { clock, start, paths } = virtualSite({ concurrency: 1 });
    const calls = ['/a/1', '/a/2', '/a/3', '/b/1', '/a/4', '/c', '/b/2', '/b/3', '/a/5', '/commit'];
    calls.forEach((path) => start(path, POST));
    await clock.drain();
    expect(paths()).to.eql(calls);
  });
});
