import { expect } from '@open-wc/testing';
import { Traffic } from '../../../core/fetch/traffic.ts';
import { upload } from '../../../core/upload/upload.ts';
import { rejection } from '../../support/observe.js';
import { captureWarnings } from '../../support/capture-warnings.js';

const otherOrigin = `http://localhost:${location.port}`;
const json = async (response) => (await response).json();

describe('upload', () => {
  const warnings = captureWarnings();
  let api, traffic, reports;
  beforeEach(() => {
    api = `/api/@${crypto.randomUUID()}`;
    traffic = new Traffic();
    reports = [];
  });

  const stats = (until = '') => json(fetch(`${api}/stats?${until}`));
  const onProgress = (progress) => reports.push(progress);
  const post = (url, init) =>
    upload(url, { method: 'POST', body: 'text', traffic, onProgress, ...init });

  it('reports progress from 0 to the whole, and gives the response', async () => {
    const response = await post(`${api}/echo#part`, { body: new Blob(['x'.repeat(500_000)]) });
    expect([reports[0], reports.at(-1)]).to.eql([
      { loaded: 0, total: 500_000 },
      { loaded: 500_000, total: 500_000 },
    ]);
    expect(response).to.include({ url: `${location.origin}${api}/echo`, redirected: false });
    expect(response.headers.get('content-type')).to.match(/json/);
    expect((await response.json()).body).to.have.length(500_000);
    expect((await post(`${api}/products/1`, { method: 'DELETE' })).status).to.equal(204);
  });

  it('sends each kind of body as fetch does', async () => {
    const seen = ({ body, headers }) => [body, headers['content-type']];
    const file = new File(['é'], 'a.csv', { type: 'text/csv' });
    for (const body of ['é', new URLSearchParams('a=é'), new Uint8Array([65]), file, undefined]) {
      const plain = await json(fetch(`${api}/echo`, { method: 'POST', body }));
      expect(seen(await json(post(`${api}/echo`, { body })))).to.eql(seen(plain));
    }
    const request = new Request(`${api}/echo`, { method: 'POST', body: 'inside' });
    expect((await json(upload(request, { traffic, onProgress }))).body).to.equal('inside');
  });

  it('sends a form as it was at the call', async () => {
    const form = new FormData();
    form.set('file', new File(['first'], 'a.txt'));
    const sent = post(`${api}/echo`, { body: form });
    form.set('file', 'changed');
    const { body, headers } = await json(sent);
    const file = (await new Response(body, { headers }).formData()).get('file');
    expect([file.name, await file.text()]).to.eql(['a.txt', 'first']);
  });

  it('repeats a POST after a refusal or a renewal, and never after a failure', async () => {
    let token = 'old';
    traffic.configure({ headers: () => ({ authorization: token }), renew: () => (token = 'new') });
    expect((await post(`${api}/echo?fail=1&status=429`)).status).to.equal(200);
    const { headers } = await json(post(`${api}/echo?fail=1&status=401`));
    expect(headers.authorization).to.equal('new');
    expect((await post(`${api}/echo?fail=1&status=500`)).status).to.equal(500);
    expect((await stats()).requests).to.equal(2 + 2 + 1);
    const cutOff = post(`${api}/echo?fail=always&status=truncate`);
    expect(await rejection(cutOff)).to.be.instanceOf(TypeError);
  });

  it('is aborted by its signal', async () => {
    const controller = new AbortController();
    const sent = rejection(post(`${api}/echo?hold=head`, { signal: controller.signal }));
    await stats('held=1');
    controller.abort('enough');
    expect([await sent, (await stats('aborted=1')).aborted]).to.eql(['enough', 1]);
  });

  it("takes none of a policy's headers through a redirect to another origin", async () => {
    const url = `/redirect?to=${otherOrigin}${api}/echo`;
    const undo = traffic.configure({ headers: { authorization: 'secret' } });
    const response = await post(url);
    expect(response.redirected).to.equal(true);
    expect((await response.json()).headers).not.to.have.property('authorization');
    undo();

    traffic.configure({ headers: { 'x-api-key': 'secret' } });
    expect(await rejection(post(url))).to.be.instanceOf(TypeError);
    expect((await stats()).requests).to.equal(1);

    reports = [];
    expect((await json(post(`${api}/echo`))).headers['x-api-key']).to.equal('secret');
    expect(reports).to.eql([{ loaded: 4, total: 4 }]);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.match(/only at its end.*policy's headers/);
  });

  it('obeys an option that XMLHttpRequest lacks', async () => {
    document.cookie = 'upload=1';
    const { headers } = await json(post(`${api}/echo`, { credentials: 'omit' }));
    document.cookie = 'upload=; max-age=0';
    expect(headers).not.to.have.property('cookie');
    expect(warnings[0]).to.match(/"credentials"/);
  });

  it('names what is wrong with its arguments', async () => {
    const message = async (init) => (await rejection(post(api, init))).message;
    expect(await message({ body: new ReadableStream() })).to.match(/stream has no size/);
    expect(await message({ onProgress: 1 })).to.match(/onProgress must be a function/);
  });
});
