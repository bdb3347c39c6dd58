import { waitFor } from '@testing-library/dom';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import 'sluice-elements';
import { batch, setMessages, traffic, type LazyContent } from 'sluice-elements';
import { resetSluice } from 'sluice-elements/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mount } from './mount';

const { fetch: fetchFromBeforeAnyStub } = traffic;

function stubFetch(answer: (request: Request) => unknown = () => Response.json([])) {
  const fetch = vi.fn(async (request: Request, init: RequestInit) =>
    answer(new Request(request, init)),
  );
  vi.stubGlobal('fetch', fetch);
  return fetch;
}
const answerWith = (status: number, headers = {}) =>
  stubFetch(() => new Response('', { status, headers }));
const echo = async (request: Request) =>
  new Response(`${request.method} ${request.url} ${await request.text()}`);

describe('traffic', () => {
  test('resolves URLs against the document', async () => {
    stubFetch(echo);
    const init = { method: 'POST', body: 'text', signal: new AbortController().signal };
    const calls = [traffic.fetch('api/a', init), traffic.fetch(new Request('/api/a', init))];
    for (const response of await Promise.all(calls)) {
      expect(await response.text()).toBe(`POST ${location.origin}/api/a text`);
    }
  });

  test('sends a form and search parameters', async () => {
    stubFetch(async (request) => new Response(String((await request.formData()).get('q'))));
    const form = new FormData();
    form.set('q', 'lamp');
    for (const body of [form, new URLSearchParams('q=lamp')])
      expect(await (await traffic.fetch('/api/a', { method: 'POST', body })).text()).toBe('lamp');
  });

  test('uses a stub that came after traffic.fetch was handed out', async () => {
    const fetch = stubFetch();
    await fetchFromBeforeAnyStub('/api/a');
    expect(fetch).toHaveBeenCalledOnce();
  });

  test('sends once through a stub, whether it was installed before it or after', async () => {
    const earlier = stubFetch();
    const uninstall = traffic.install();
    await fetch('/api/a');
    const later = stubFetch();
    await traffic.fetch('/api/a');
    uninstall();
    expect([earlier.mock.calls.length, later.mock.calls.length]).toEqual([1, 1]);
  });

  test('is answered by MSW', async () => {
    const server = setupServer(http.get('/api/user', () => HttpResponse.json({ id: 7 })));
    server.listen({ onUnhandledRequest: 'error' });
    onTestFinished(() => server.close());
    expect(await (await traffic.fetch('/api/user')).json()).toEqual({ id: 7 });
  });

  test('does not tell other test files of a reset', async () => {
    const post = vi.spyOn(BroadcastChannel.prototype, 'postMessage');
    traffic.reset();
    expect(post).not.toHaveBeenCalled();
  });
});

describe('resetSluice', () => {
  test('drops the cache', async () => {
    const fetch = stubFetch();
    const load = async () => (await traffic.fetch('/api/a', { ttl: Infinity })).text();
    await load();
    await load();
    resetSluice();
    await load();
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  test('rejects pending requests, and counts from 0', async () => {
    const fetch = stubFetch(() => new Promise(() => {}));
    const pending = traffic.fetch('/api/a', { method: 'PUT' });
    await waitFor(() => expect(fetch).toHaveBeenCalled());
    resetSluice();
    await expect(pending).rejects.toMatchObject({ name: 'ResetError' });
    stubFetch();
    await traffic.fetch('/api/a');
    expect(traffic.stats).toMatchObject({ sent: 1, aborted: 0, waiting: 0 });
  });

  test.each([
    ['a pause', () => answerWith(429, { 'Retry-After': '86400' })],
    ['learned limits', () => answerWith(429)],
    ['an open breaker', () => stubFetch(() => Promise.reject(new TypeError('Failed to fetch')))],
  ])('ends %s', async (_, refuse) => {
    vi.useFakeTimers();
    const burst = () =>
      Promise.allSettled(Array.from({ length: 20 }, (_, id) => traffic.fetch(`/api/a/${id}`)));
    refuse();
    void burst();
    await vi.advanceTimersByTimeAsync(5000);
    resetSluice();
    stubFetch();
    // No timer runs from here on, so a request that had to wait would never be answered.
    expect((await burst()).map(({ status }) => status)).toEqual(Array(20).fill('fulfilled'));
  });

  test('lets a token be renewed again', async () => {
    const renew = vi.fn();
    answerWith(401);
    for (const count of [1, 2]) {
      resetSluice();
      traffic.configure({ renew });
      await traffic.fetch('/api/a');
      expect(renew).toHaveBeenCalledTimes(count);
    }
  });

  test.each([
    [false, ['/api/a/1 null', '/api/a/2 null'], 'Load'],
    [true, ['/api/a 7'], 'Show'],
  ])('with keepSettings: %s', async (keepSettings, requests, label) => {
    traffic.configure({ headers: { 'X-Shop': '7' } });
    batch('/api/a/{id}', '/api/a?ids={ids}');
    setMessages('en', { load: 'Show' });
    resetSluice({ keepSettings });

    const sent: string[] = [];
    stubFetch(({ url, headers }) => {
      sent.push(`${new URL(url).pathname} ${headers.get('x-shop')}`);
      return Response.json([{ id: 1 }, { id: 2 }]);
    });
    await Promise.all([traffic.fetch('/api/a/1'), traffic.fetch('/api/a/2')]);
    expect(sent).toEqual(requests);
    const content = mount<LazyContent>('<lazy-content when="interaction"></lazy-content>');
    await content.updateComplete;
    expect(content.shadowRoot!.querySelector('button')!.textContent).toBe(label);
  });
});
