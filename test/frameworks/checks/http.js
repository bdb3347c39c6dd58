import assert from 'node:assert/strict';
import { it } from 'node:test';

/** Opens a page where `get(url)` goes through a client, and resolves with an id or `'failed'`. */
async function openClient(test, site, name) {
  const { page } = await site.open(test, name === 'Angular' ? '/angular/?controls' : '/clients/');
  await page.waitForFunction('window.traffic');
  await page.evaluate((name) => {
    const { http, clients } = window;
    const load = http
      ? (url) => new Promise((next, error) => http.get(url).subscribe({ next, error }))
      : clients[name];
    window.get = (url) =>
      load(url).then(
        ({ id }) => id,
        () => 'failed',
      );
  }, name);
  return page;
}

export function checkClient(site, name) {
  it(`${name} gets the retries of traffic, and adds none`, async (test) => {
    const page = await openClient(test, site, name);
    await page.evaluate('traffic.configure({ retries: 1 })');
    assert.equal(await page.evaluate('get("/api/products/7?fail=1&status=500")'), 7);
    assert.equal(await page.evaluate('get("/api/products/8?fail=always&status=500")'), 'failed');
    assert.equal((await site.stats()).requests, 2 + 2);
  });

  it(`${name} gets the timeout of traffic`, async (test) => {
    const page = await openClient(test, site, name);
    await page.evaluate('traffic.configure({ retries: 0, timeout: 50 })');
    assert.equal(await page.evaluate('get("/api/products/7?hold=head")'), 'failed');
  });

  it(`${name} starts no timer for requests that wait in line`, async (test) => {
    const page = await openClient(test, site, name);
    await page.evaluate(
      'traffic.configure({ concurrency: 1 }); void get("/api/products/1?hold=head")',
    );
    await site.stats('held=1');
    await page.evaluate(() => {
      const { setTimeout, get } = window;
      window.delays = [];
      window.setTimeout = (callback, delay) => (
        window.delays.push(delay),
        setTimeout(callback, delay)
      );
      window.waiting = get('/api/products/2');
    });
    await page.waitForFunction('traffic.stats.waiting === 1');
    // TanStack Query batches its notices at once, and collects its garbage after five minutes.
    assert.deepEqual(await page.evaluate('delays.filter((delay) => delay && delay < 300_000)'), []);
    await fetch(`${site.url}/api/release`, { method: 'POST' });
    assert.equal(await page.evaluate('waiting'), 2);
  });
}

export function checkInterceptor(site) {
  const post = (page, query) =>
    page.evaluate(
      (url) =>
        new Promise((resolve) =>
          window.http.post(url, { name: 'Lamp' }, { observe: 'response' }).subscribe({
            next: ({ status }) => resolve(status),
            error: ({ status }) => resolve(status),
          }),
        ),
      `/api/products?${query}`,
    );

  it('the interceptor repeats a POST only after a refusal', async (test) => {
    const page = await openClient(test, site, 'Angular');
    assert.equal(await post(page, 'fail=1&status=500'), 500);
    assert.equal(await post(page, 'fail=1&status=429'), 201);
    assert.equal((await site.stats()).requests, 1 + 2);
  });

  it("the interceptor passes on a response's headers", async (test) => {
    const page = await openClient(test, site, 'Angular');
    await page.evaluate('void get("/api/products/7?fail=1&status=429&retryAfter=20")');
    await page.waitForFunction('traffic.stats.lanes[0]?.state === "paused"');
    assert.equal((await site.stats()).requests, 1);
  });

  it('the interceptor aborts a request that is unsubscribed from', async (test) => {
    const page = await openClient(test, site, 'Angular');
    await page.evaluate(
      'void (window.reading = http.get("/api/products/7?hold=head").subscribe())',
    );
    await site.stats('held=1');
    await page.evaluate('reading.unsubscribe()');
    assert.equal((await site.stats('aborted=1')).aborted, 1);
    await page.waitForFunction('traffic.stats.running === 0');
  });
}
