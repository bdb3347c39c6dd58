import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { describe, it } from 'node:test';
import { bundle } from '../support/bundle.js';
import { useSite } from './use-site.js';

const { url, serve, newPage } = useSite();

const root = `${import.meta.dirname}/../..`;
const REQUESTERS = ['infinite-list', 'lazy-content', 'lazy-img', 'lazy-video'];

async function scriptOf(tags) {
  const source = tags.map((tag) => `import './components/${tag}/index.ts';`).join('');
  return (await bundle(source, { root, format: 'iife' })).code;
}

serve('/all.js', await scriptOf([...REQUESTERS, 'traffic-policy']));
serve('/requesters.js', await scriptOf(REQUESTERS));
serve('/policy.js', await scriptOf(['traffic-policy']));

/** One of each tag that makes requests, and a log of the lane that each request is sent in. */
const requesters = (api) => `
  <script>
    window.lanes = [];
    globalThis[Symbol.for('sluice.traffic')].subscribe(({ type, lane }) => type === 'sent' && lanes.push(lane));
  </script>
  <lazy-img src="${api}/images/1" width="40" height="30" alt=""></lazy-img>
  <lazy-video src="${api}/video.webm" poster="${api}/images/2" width="40" height="30"></lazy-video>
  <lazy-content src="${api}/metrics/1"><template><b data-text="name"></b></template></lazy-content>
  <infinite-list manual src="${api}/products?page={page}"><template><p data-text="name"></p></template></infinite-list>
  <hr>`;

const policy = (api) => `<traffic-policy match="${api}"></traffic-policy>`;
const newApi = () => `/api/@${crypto.randomUUID()}`;

/** Long enough for observers to report and for the tags to send, were they not holding back. */
async function letTagsAct(page) {
  await page.waitForFunction(() => document.querySelector('hr'), { polling: 'mutation' });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
}

async function lanesUsed(page) {
  await page.waitForFunction(() =>
    ['lazy-img:state(loaded)', 'lazy-content b', 'infinite-list p'].every((loaded) =>
      document.querySelector(loaded),
    ),
  );
  return new Set(await page.evaluate('lanes'));
}

/** Opens a page whose policy, and end, come only with `finish`. */
async function openStreaming(test, api) {
  const stream = new PassThrough();
  stream.write(`<!doctype html><script src="all.js"></script>${requesters(api)}`);
  serve('/streamed.html', (context) => Object.assign(context, { type: 'html', body: stream }));
  const page = await newPage(test);
  const loaded = page.goto(`${url}/streamed.html`);
  return { page, finish: () => (stream.end(policy(api)), loaded) };
}

const lanesOf = (scope) => new Set([scope, `${scope} (media)`]);

describe('<traffic-policy> holds for the first request of every tag', () => {
  it('when it comes last in a page whose script is in the head', async (test) => {
    const api = newApi();
    serve(
      '/last.html',
      `<!doctype html><script src="all.js"></script>${requesters(api)}${policy(api)}`,
    );
    const page = await newPage(test);
    await page.goto(`${url}/last.html`);
    assert.deepEqual(await lanesUsed(page), lanesOf(url + api));
  });

  it('when it is in a later part of a streamed page', async (test) => {
    const api = newApi();
    const { page, finish } = await openStreaming(test, api);
    await letTagsAct(page);
    await finish();
    assert.deepEqual(await lanesUsed(page), lanesOf(url + api));
  });

  it("when its script comes after the others'", async (test) => {
    const api = newApi();
    serve(
      '/late.html',
      `<!doctype html><script src="requesters.js"></script>${requesters(api)}${policy(api)}
      <script type="module">
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        await import('./policy.js');
      </script>`,
    );
    const page = await newPage(test);
    await page.goto(`${url}/late.html`);
    assert.deepEqual(await lanesUsed(page), lanesOf(url + api));
  });

  it('but pictures do not wait for ever for a page that goes on streaming', async (test) => {
    const api = newApi();
    const { page, finish } = await openStreaming(test, api);
    await page.waitForSelector('lazy-img:state(loaded)');
    await finish();
    assert.deepEqual(await lanesUsed(page), new Set([`${url} (media)`, url + api]));
  });

  it('but a page that never loads its script is told so, and goes on without it', async (test) => {
    const api = newApi();
    serve(
      '/never.html',
      `<!doctype html><script src="requesters.js"></script>${requesters(api)}${policy(api)}`,
    );
    const page = await newPage(test, { expected: /<traffic-policy> needs import/ });
    const messages = [];
    page.on('console', (message) => messages.push(message.text()));
    await page.goto(`${url}/never.html`);
    assert.deepEqual(await lanesUsed(page), lanesOf(url));
    assert.equal(messages.length, 1);
  });
});

describe('a policy that a module script sets', () => {
  it('holds for the first request of a list and of lazy content', async (test) => {
    const api = newApi();
    const module = new PassThrough();
    serve('/setup.js', (context) => Object.assign(context, { type: 'js', body: module }));
    serve(
      '/module.html',
      `<!doctype html><script src="all.js"></script><script type="module" src="setup.js"></script>${requesters(api)}`,
    );
    const page = await newPage(test);
    const loaded = page.goto(`${url}/module.html`);
    await letTagsAct(page);
    module.end(`globalThis[Symbol.for('sluice.traffic')].configure({ match: '${api}' })`);
    await loaded;
    const lanes = [...(await lanesUsed(page))].filter((lane) => !lane.endsWith('(media)'));
    assert.deepEqual(lanes, [url + api]);
  });
});
