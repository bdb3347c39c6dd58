import { expect } from '@open-wc/testing';
import { observe, range, watchedController } from '../../support/observe.js';
import { bodyOf, networkError, virtualSite } from '../../support/virtual-site.js';

const bodies = (requests) => Promise.all(requests.map(({ value }) => value.text()));

describe('traffic.fetch: sharing', () => {
  it('sends identical GETs of one tick once, and each caller reads a body', async () => {
    const { clock, start, traffic } = virtualSite();
    const requests = [
      start('/a'),
      start('/a#part', { method: 'get', credentials: 'same-origin' }),
      start(new Request('/a')),
      ...range(2000).map(() => start(new URL('/a', location))),
    ];
    await clock.drain();
    expect(new Set(await bodies(requests))).to.eql(new Set(['1']));
    expect(traffic.stats).to.include({ sent: 1, shared: 2002 });
  });

  it('joins a request still in line, but not one that has left', async () => {
    const { clock, start, paths } = virtualSite({ concurrency: 1 });
    start('/left');
    start('/waiting');
    await clock.advance(5);
    start('/left');
    start('/waiting');
    await clock.drain();
    expect(paths()).to.eql(['/left', '/waiting', '/left']);
  });

  it('keeps apart requests that could get different answers', async () => {
    const { clock, start, arrivals } = virtualSite();
    const inits = [
      {},
      { headers: { authorization: 'one' } },
      { headers: { authorization: 'two' } },
      { credentials: 'omit' },
      { redirect: 'manual' },
      { referrerPolicy: 'no-referrer' },
      { cache: 'reload' },
      { retries: 0 },
      { timeout: 500 },
      { method: 'HEAD' },
      ...range(2).flatMap(() => [{ cache: 'no-store' }, { method: 'POST' }, { agent: {} }]),
    ];
    const requests = inits.map((init) => start('/a', init));
    await clock.drain();
    expect([arrivals.length, new Set(await bodies(requests)).size]).to.eql([16, 16]);
  });

  it('goes on for B and C when A aborts', async () => {
    const { clock, start, text } = virtualSite();
    const controller = new AbortController();
    const [a, b] = [start('/a', { signal: controller.signal }), start('/a')];
    await clock.advance(5);
    controller.abort('left');
    await clock.drain();
    expect([a.value, await b.value.text(), await text('/a')]).to.eql(['left', '1', '2']);
  });

  it('does not join a request that everybody has left in the same tick', async () => {
    const { start, text, arrivals } = virtualSite();
    const controller = new AbortController();
    start('/a', { signal: controller.signal });
    controller.abort();
    expect([await text('/a'), arrivals.length]).to.eql(['1', 1]);
  });

  for (const ttl of [0, 1000]) {
    it(`gives a shared request its most urgent caller's priority, with a ttl of ${ttl}`, async () => {
      const { clock, start, paths } = virtualSite({ concurrency: 1, ttl });
      const sends = [];
      start('/other');
      start('/shared', { priority: 'low' });
      start('/shared', { priority: 'high', onSend: (attempt) => sends.push(attempt) });
      await clock.drain();
      expect([paths(), sends]).to.eql([['/shared', '/other'], [1]]);
    });

    it(`ends an endless body when its last reader aborts, with a ttl of ${ttl}`, async () => {
      const { clock, start, arrivals } = virtualSite({ ttl }, ({ signal }) => ({
        body: bodyOf('tick', { open: true, signal }),
      }));
      const controllers = range(2).map(() => new AbortController());
      for (const { signal } of controllers) start('/stream', { signal });
      await clock.drain();
      const aborted = controllers.map((each) => (each.abort(), arrivals[0].signal.aborted));
      expect(aborted).to.eql([false, true]);
    });

    it(`ends the endless body of just the sharer that aborts, with a ttl of ${ttl}`, async () => {
      const { clock, start } = virtualSite({ ttl }, () => ({
        body: bodyOf('tick', { open: true }),
      }));
      const controller = new AbortController();
      const requests = [start('/stream', { signal: controller.signal }), start('/stream')];
      await clock.drain();
      const reads = requests.map(({ value }) => observe(value.body.pipeTo(new WritableStream())));
      controller.abort('left');
      await clock.drain();
      expect(reads.map(({ state, value }) => value ?? state)).to.eql(['left', 'pending']);
    });

    it(`keeps a caller's own timeout beside one without, with a ttl of ${ttl}`, async () => {
      const { clock, start } = virtualSite({ ttl }, () => ({ latency: 5000 }));
      const requests = [start('/slow'), start('/slow', { timeout: 100, retries: 0 })];
      await clock.drain();
      expect(requests.map(({ at }) => at)).to.eql([5000, 100]);
    });

    it(`leaves no listener on a long-lived signal, with a ttl of ${ttl}`, async () => {
      const { clock, start } = virtualSite({ ttl }, ({ path }) => (path === '/7' ? 500 : 200));
      const controller = watchedController();
      range(1000).forEach((index) => start(`/${index % 50}`, { signal: controller.signal }));
      await clock.drain();
      expect([controller.listeners, clock.timers]).to.eql([0, 0]);
    });
  }
});

describe('traffic.fetch: keeping', () => {
  it('keeps nothing without a ttl, whatever the server says', async () => {
    const { text } = virtualSite({}, () => ({ headers: { 'cache-control': 'max-age=60' } }));
    expect([await text('/a'), await text('/a')]).to.eql(['1', '2']);
  });

  it('gives three sharers, one in flight, and a later hit the whole body', async () => {
    const { clock, start, text, traffic } = virtualSite({ ttl: 1000 });
    const requests = [start('/a'), start('/a')];
    await clock.advance(5);
    requests.push(start('/a'));
    await clock.advance(5);
    expect([...(await bodies(requests)), await text('/a')]).to.eql(['1', '1', '1', '1']);
    expect(traffic.stats).to.include({ sent: 1, shared: 2, cached: 1 });
  });

  it('lets each call say how old its answer may be', async () => {
    const { clock, text } = virtualSite();
    await text('/a', { ttl: 1000 });
    await clock.advance(200);
    const seen = [
      await text('/a', { ttl: 1000 }),
      await text('/a'),
      await text('/a', { ttl: 100 }),
    ];
    expect(seen).to.eql(['1', '2', '3']);
  });

  it('keeps no error status and nothing marked no-store', async () => {
    for (const reply of [404, { headers: { 'cache-control': 'no-store' } }]) {
      const { text } = virtualSite({ ttl: 1000 }, () => reply);
      expect([await text('/a'), await text('/a')]).to.eql(['1', '2']);
    }
  });

  it("lets the caller's cache mode win, and keeps a reloaded answer", async () => {
    const { text } = virtualSite({ ttl: 1000 });
    const seen = [];
    for (const cache of ['default', 'no-store', 'default', 'reload', 'no-cache', 'default']) {
      seen.push(await text('/a', { cache }));
    }
    expect(seen).to.eql(['1', '2', '1', '3', '4', '4']);
  });

  it('serves a stale answer while revalidating', async () => {
    const { clock, text } = virtualSite({ ttl: 100, staleWhileRevalidate: 1000 });
    await text('/a');
    await clock.advance(200);
    expect([await text('/a'), await text('/a')]).to.eql(['1', '2']);
  });

  it('serves a stale answer for a fault, but not for a 404', async () => {
    const replies = [200, 500, networkError, 404];
    const policy = { ttl: 1, staleIfError: 10_000, retries: 0 };
    const { text } = virtualSite(policy, () => replies.shift());
    const seen = [];
    while (replies.length) seen.push(await text('/a', {}, 1000));
    expect(seen).to.eql(['1', '1', '1', '4']);
  });

  it('makes a new request after a write that overtook a slow GET', async () => {
    const { clock, start, text } = virtualSite({ ttl: 1000 }, ({ method, attempt }) => ({
      latency: method === 'GET' && attempt === 1 ? 200 : 10,
    }));
    start('/doc');
    await clock.advance(5);
    await text('/doc', { method: 'PUT' });
    expect(await text('/doc')).to.equal('3');
    await clock.drain();
    expect(await text('/doc')).to.equal('3');
  });

  it('drops at the end of a write what was read during it', async () => {
    const { clock, start, text } = virtualSite({ ttl: 1000 }, ({ method }) => ({
      latency: method === 'POST' ? 200 : 10,
    }));
    await text('/list');
    start('/items', { method: 'POST' });
    expect(await text('/list')).to.equal('3');
    await clock.drain();
    expect(await text('/list')).to.equal('4');
  });

  it('drops nothing for a read-only POST or a write to another origin', async () => {
    const { text } = virtualSite({ ttl: 1000 });
    await text('https://one.test/a');
    await text('https://one.test/graphql', { method: 'POST', readOnly: true });
    await text('https://one.test.example/a', { method: 'DELETE' });
    expect(await text('https://one.test/a')).to.equal('1');
  });

  it('invalidates by prefix', async () => {
    const { text, traffic } = virtualSite({ ttl: 1000 });
    await text('/users/1');
    await text('/posts');
    traffic.invalidate('/users');
    expect([await text('/users/1'), await text('/posts')]).to.eql(['3', '2']);
  });
});

describe('traffic.reset', () => {
  it('rejects what waits, backs off or is in flight, sends none of it, and goes on', async () => {
    const { clock, start, text, paths, traffic } = virtualSite({ concurrency: 1 }, ({ path }) =>
      path === '/failing' ? 500 : 200,
    );
    const requests = [
      start('/failing'),
      start('/flying', { method: 'PUT' }),
      start('/flying', { method: 'PUT' }),
      start('/post', { method: 'POST' }),
      start('/kept', { ttl: 1000 }),
    ];
    await clock.advance(15);
    traffic.reset();
    await clock.drain();
    expect(requests.map(({ value, at }) => `${value.name} ${at}`)).to.eql(
      Array(5).fill('ResetError 15'),
    );
    expect([paths(), await text('/next')]).to.eql([['/failing', '/flying'], '3']);
  });

  it('stops a request that was asked for in the same tick', async () => {
    const { clock, start, arrivals, traffic } = virtualSite({ headers: async () => ({ a: 'b' }) });
    const requests = [start('/post', { method: 'POST' }), start('/kept', { ttl: 1000 })];
    traffic.reset();
    await clock.drain();
    expect([requests.map(({ value }) => value.name), arrivals]).to.eql([
      ['ResetError', 'ResetError'],
      [],
    ]);
  });

  it('aborts the session signal, and starts another', () => {
    const { traffic } = virtualSite();
    const { session } = traffic;
    traffic.reset();
    expect([session.reason.name, traffic.session.aborted]).to.eql(['ResetError', false]);
  });

  it('empties the cache, stale answers included', async () => {
    const { clock, start, text, traffic } = virtualSite({ ttl: 1, staleIfError: 1000 });
    await text('/me');
    const request = start('/me');
    traffic.reset();
    await clock.drain();
    expect([request.value.name, await text('/me', { ttl: 1000 })]).to.eql(['ResetError', '2']);
  });
});
