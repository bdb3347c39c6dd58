import { expect, fixture } from '@open-wc/testing';
import '../../../components/lazy-content/index.ts';
import '../../../components/traffic-batch/index.ts';
import { traffic } from '../../../core/fetch/shared-traffic.ts';
import { range } from '../../support/observe.js';
import { until } from '../contract/tags.js';
import { captureWarnings } from '../../support/capture-warnings.js';

describe('<traffic-batch>', () => {
  const warnings = captureWarnings();
  let api;

  beforeEach(() => {
    api = `/api/@${crypto.randomUUID()}`;
  });

  const tag = (src = '/customers?ids={ids}', attributes = '') =>
    `<traffic-batch match="${api}/customers/{id}" src="${api}${src}" ${attributes}></traffic-batch>`;
  const requests = async () => (await (await fetch(`${api}/stats`)).json()).requests;
  const load = (send) =>
    Promise.all([1, 2, 3].map(async (id) => (await send(`${api}/customers/${id}`)).json()));

  it('gives what fetch gives with one request, until it is removed', async () => {
    const element = await fixture(tag());
    const batched = await load(traffic.fetch);
    expect(await requests()).to.equal(1);
    expect(batched).to.eql(await load(fetch));
    element.remove();
    await until(() => !element.matches(':state(active)'));
    await load(traffic.fetch);
    expect(await requests()).to.equal(7);
  });

  it('batches <lazy-content> rows that come before it, with no script', async () => {
    const row = (index) => `<lazy-content src="${api}/customers/${index + 1}" style="height: 5px">
      <template><b data-text="id"></b></template></lazy-content>`;
    const root = await fixture(`<div>${range(60).map(row).join('')}${tag()}</div>`);
    await until(() => root.querySelectorAll('b').length === 60);
    const shown = [...root.querySelectorAll('b')].map(({ textContent }) => textContent - 1);
    expect([shown, await requests()]).to.eql([range(60), 1]);
  });

  it('names a bad pattern once, and the calls go singly', async () => {
    const element = await fixture(tag('/customers'));
    element.max = 5;
    await load(traffic.fetch);
    expect([await requests(), warnings.length]).to.eql([3, 1]);
    expect(warnings[0]).to.include('<traffic-batch>: src must be a URL with one {ids}');
  });

  it('names an answer that it cannot read once, and the calls go singly', async () => {
    await fixture(tag(undefined, 'item-key="uuid"'));
    expect(await load(traffic.fetch)).to.eql(await load(fetch));
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('no item whose "uuid" was asked for (found id, name, city)');
  });
});
