import { expect } from '@open-wc/testing';
import { Traffic } from '../../../core/fetch/traffic.ts';

const URL = '/api/echo';

/** Ways in which tracers and interceptors call the `fetch` that they wrap. */
const WRAPPERS = {
  'passes its arguments on': (next, call) => next(...call),
  'rebuilds the request': (next, call) => next(new Request(...call)),
  'waits first': async (next, call) => (await 0, next(...call)),
  'waits and rebuilds the request': async (next, call) => (await 0, next(new Request(...call))),
  'waits and adds a header': async (next, [input, init]) => {
    const request = new Request(input, init);
    await 0;
    request.headers.set('trace', '1');
    return next(request.url, { ...init, method: request.method, headers: request.headers });
  },
};

const INSTALLERS = {
  'traffic.install()': (traffic) => traffic.install(),
  'an assignment': (traffic) => (globalThis.fetch = traffic.fetch),
};

describe('traffic.fetch as the global fetch', () => {
  const original = globalThis.fetch;
  let traffic;
  // One slot, so that a request which queued twice would wait for itself for ever.
  beforeEach(() => (traffic = new Traffic({ concurrency: 1 })));
  afterEach(() => (globalThis.fetch = original));

  /** Wraps the global `fetch`, and counts the calls. */
  function trace(wrapper) {
    const next = globalThis.fetch;
    const tracer = { calls: 0 };
    globalThis.fetch = (...call) => (tracer.calls++, wrapper(next, call));
    return tracer;
  }

  for (const [installer, install] of Object.entries(INSTALLERS)) {
    for (const [kind, wrapper] of Object.entries(WRAPPERS)) {
      it(`after ${installer}, shows each call once to a wrapper that ${kind}`, async () => {
        const earlier = trace(wrapper);
        install(traffic);
        const later = trace(wrapper);
        expect((await fetch(URL)).status).to.equal(200);
        expect([earlier.calls, later.calls, traffic.stats.sent]).to.eql([1, 1, 1]);

        expect((await traffic.fetch(URL, { method: 'PUT' })).status).to.equal(200);
        expect([earlier.calls, traffic.stats.sent]).to.eql([2, 2]);
      });
    }
  }

  for (const [kind, wrapper] of Object.entries(WRAPPERS)) {
    it(`can be called by a global fetch that ${kind}`, async () => {
      globalThis.fetch = (...call) => wrapper((...args) => traffic.fetch(...args), call);
      expect([(await fetch(URL)).status, traffic.stats.sent]).to.eql([200, 1]);
    });
  }

  it('gives the server the same Referer through a wrapper as plain fetch does', async () => {
    const refererOf = async (response) => (await (await response).json()).headers.referer;
    const plain = await refererOf(fetch(URL));
    trace(WRAPPERS['passes its arguments on']);
    expect(await refererOf(traffic.fetch(URL)))
      .to.equal(plain)
      .and.to.be.a('string');
    expect(await refererOf(traffic.fetch(URL, { referrer: '' }))).to.equal(undefined);
  });

  it('tells several calls to one URL from each other beneath such a wrapper', async () => {
    traffic = new Traffic();
    globalThis.fetch = traffic.fetch;
    trace(WRAPPERS['waits and rebuilds the request']);
    await Promise.all([1, 2, 3].map(() => traffic.fetch(URL, { method: 'POST' })));
    expect(traffic.stats.sent).to.equal(3);
  });

  it("gives a client's own call its policy's headers while the same URL is on its way", async () => {
    traffic = new Traffic({ headers: { key: 'k' } });
    const client = traffic.fetch;
    trace(WRAPPERS['waits first']);
    const first = traffic.fetch(URL, { method: 'POST' });
    await new Promise((resolve) => traffic.subscribe(({ type }) => type === 'sent' && resolve()));
    const second = await client(new Request(URL, { method: 'POST' }));
    expect([(await second.json()).headers.key, (await first).status]).to.eql(['k', 200]);
  });

  it('goes through another Traffic that it is given as its fetch', async () => {
    await new Traffic({}, { fetch: traffic.fetch }).fetch(URL);
    expect(traffic.stats.sent).to.equal(1);
  });

  it('goes through a mock that is the global fetch at the call', async () => {
    await traffic.fetch(URL);
    globalThis.fetch = async () => new Response('mocked');
    expect(await (await traffic.fetch('/anything')).text()).to.equal('mocked');
  });

  it('keeps the method and body under a wrapper of Request that spreads its init', async () => {
    const Native = Request;
    globalThis.Request = new Proxy(Native, {
      construct: (_, [input, init]) => new Native(input, { ...init }),
    });
    const response = await traffic
      .fetch(URL, { method: 'POST', body: 'order' })
      .finally(() => (globalThis.Request = Native));
    expect(await response.json()).to.include({ method: 'POST', body: 'order' });
  });

  it('is installed once however often it is asked, and restores what was there', async () => {
    const uninstall = traffic.install();
    traffic.install()();
    await fetch(URL);
    uninstall();
    expect([globalThis.fetch, traffic.stats.sent]).to.eql([original, 1]);
  });

  it('steps aside when it is uninstalled from beneath a wrapper', async () => {
    const uninstall = traffic.install();
    const later = trace(WRAPPERS['waits and rebuilds the request']);
    uninstall();
    expect([(await fetch(URL)).status, later.calls, traffic.stats.sent]).to.eql([200, 1, 0]);
  });
});
