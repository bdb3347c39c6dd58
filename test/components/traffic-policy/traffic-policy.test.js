import { expect, fixture } from '@open-wc/testing';
import '../../../components/traffic-policy/index.ts';
import { traffic } from '../../../core/fetch/shared-traffic.ts';
import { settle } from '../../support/virtual-clock.js';
import { captureWarnings } from '../../support/capture-warnings.js';

describe('<traffic-policy>', () => {
  const warnings = captureWarnings();
  let api;

  beforeEach(() => {
    api = `/api/@${crypto.randomUUID()}`;
  });

  const policy = (attributes) =>
    fixture(`<traffic-policy match="${api}" ${attributes}></traffic-policy>`);
  const sentHeaders = async (base = api) =>
    (await (await traffic.fetch(`${base}/echo`)).json()).headers;
  const lane = () => traffic.stats.lanes.find(({ name }) => name.endsWith(api));

  async function expectCaching() {
    const read = async () => (await traffic.fetch(`${api}/echo?maxAge=60`)).text();
    await read();
    await read();
    expect(lane().sent).to.equal(1);
  }

  it('holds for a request made on the line after it is connected', async () => {
    const parent = await fixture('<div></div>');
    parent.innerHTML = `<traffic-policy match="${api}" ttl="1m"></traffic-policy>`;
    await expectCaching();
  });

  it('states the limits of its lane', async () => {
    await policy('rate=" 10 / S " concurrency="2"');
    await sentHeaders();
    expect(lane()).to.include({ rate: 10, concurrency: 2 });
    expect(warnings).to.eql([]);
  });

  it('sets retries, timeout and refusals', async () => {
    const element = await policy('retries="0" timeout="50 ms"');
    expect(await traffic.fetch(`${api}/echo?hold=head`).catch(({ name }) => name)).to.equal(
      'TimeoutError',
    );

    Object.assign(element, { retries: 1, timeout: null, refusals: '429 503' });
    await element.updateComplete;
    expect((await traffic.fetch(`${api}/echo?fail=1`, { method: 'POST' })).status).to.equal(200);
  });

  it('reads durations and lists as people write them', async () => {
    const element = await policy(
      'ttl="infinity" stale-while-revalidate="2 Minutes" stale-if-error="1.5s" outage-timeout="1m" refusals="[429,503]"',
    );
    expect(element).to.deep.include({
      ttl: Infinity,
      staleWhileRevalidate: 120_000,
      staleIfError: 1500,
      outageTimeout: 60_000,
      refusals: [429, 503],
    });
    element.refusals = 'None';
    expect(element.refusals).to.eql([]);
    element.refusals = ' ';
    expect(element.refusals).to.equal(undefined);
  });

  for (const [form, headers] of Object.entries({
    JSON: ' {"X-One": "a:b", "X-Two": "2"}',
    lines: '\n  X-One: a:b\n  X-Two :2\n',
    'an object': { 'X-One': 'a:b', 'X-Two': '2' },
    'an async function': async () => ({ 'X-One': 'a:b', 'X-Two': '2' }),
  })) {
    it(`adds headers given as ${form}, only where it matches`, async () => {
      const element = await policy('');
      element.headers = headers;
      await element.updateComplete;
      expect(await sentHeaders()).to.include({ 'x-one': 'a:b', 'x-two': '2' });
      expect(await sentHeaders(`${api}-other`)).not.to.have.property('x-one');
    });
  }

  it('follows a live change, survives a move, ends on removal and comes back', async () => {
    const element = await policy('headers="X-Version: 1"');
    const parent = element.parentNode;
    element.setAttribute('headers', 'X-Version: 2');
    parent.prepend(element);
    await element.updateComplete;
    expect(await sentHeaders()).to.include({ 'x-version': '2' });

    element.remove();
    await element.updateComplete;
    expect(await sentHeaders()).not.to.have.property('x-version');
    expect(element.matches(':state(active)')).to.equal(false);

    parent.append(element);
    expect(element.matches(':state(active)')).to.equal(true);
    expect(await sentHeaders()).to.include({ 'x-version': '2' });
  });

  it('lets no waiting request through while it is being changed', async () => {
    const element = await policy('concurrency="1"');
    const leave = new AbortController();
    const calls = [1, 2, 3].map((n) =>
      traffic.fetch(`${api}/echo/${n}?hold=head`, { signal: leave.signal }),
    );
    await fetch(`${api}/stats?held=1`);
    element.retries = 1;
    await element.updateComplete;
    await settle();
    expect(lane()).to.include({ running: 1, waiting: 2 });
    leave.abort();
    await Promise.allSettled(calls);
  });

  for (const [name, value] of [
    ['rate', 'fast'],
    ['timeout', '0'],
    ['concurrency', '0'],
    ['refusals', '200'],
    ['headers', 'no colon'],
    ['headers', '{broken'],
  ]) {
    it(`warns once of ${name}="${value}", and keeps the rest in force`, async () => {
      await policy(`${name}="${value}" ttl="1m"`);
      await expectCaching();
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.contain(`<traffic-policy>: ${name} must be`);
    });
  }

  it('covers nothing, rather than everything, when its match is bad', async () => {
    const element = await policy('headers="X-Secret: 1"');
    element.match = 'api?x';
    await element.updateComplete;
    element.retries = 1;
    await element.updateComplete;
    expect(await sentHeaders()).not.to.have.property('x-secret');
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.contain('<traffic-policy>: match must be');
  });

  it('shows what follows it when it is written as self-closing', async () => {
    const parent = await fixture(`<div><traffic-policy match="${api}" /><p>Page</p></div>`);
    expect(parent.querySelector('p').offsetHeight).to.be.above(0);
  });
});
