import ky from 'ky';
import PQueue from 'p-queue';
import { bulk, traffic, Traffic, upload } from 'sluice-elements/core';
import { expectCount, times } from '../../harness/in-page.js';

const POST = { method: 'POST', body: '{"status":"shipped"}' };

const isOk = (request) => request.then(({ ok }) => ok).catch(() => false);

async function timed(work) {
  const start = performance.now();
  return { ...(await work()), time: performance.now() - start };
}

function inQueue(concurrency) {
  const queue = new PQueue({ concurrency });
  const retry = { methods: ['post'], statusCodes: [429] };
  return (urls) =>
    Promise.all(urls.map((url) => isOk(queue.add(() => ky(url, { ...POST, retry })))));
}

/** Each posts to every URL, and says for each whether that succeeded. */
const POSTERS = {
  async Sluice(urls) {
    const results = await bulk(urls, (url, { fetch }) => fetch(url, POST)).done;
    return results.map(({ status }) => status === 'ok');
  },
  'p-queue at 6, with ky': inQueue(6),
  'p-queue at 100, with ky': inQueue(100),
  fetch: (urls) => Promise.all(urls.map((url) => isOk(fetch(url, POST)))),
};

export const post = (client, count) =>
  timed(async () => {
    const outcomes = await POSTERS[client](times(count, (id) => `/api/orders/${id}/ship`));
    return { completed: outcomes.filter(Boolean).length };
  });

/** Adds to a cart five times during a bulk job. Gives the slowest of those clicks. */
export async function clickDuringJob(count) {
  const job = post('Sluice', count);
  const waits = [];
  for (let id = 0; id < 5; id++) {
    await new Promise((resolve) => setTimeout(resolve, 1300));
    const { ok, time } = await timed(async () => ({
      ok: await isOk(traffic.fetch('/api/cart', POST)),
    }));
    waits.push(ok ? time : Infinity);
  }
  return { ...(await job), click: Math.max(...waits) };
}

const UPLOADERS = {
  Sluice: (url, body, onProgress) => upload(url, { method: 'PUT', body, onProgress }),
  XMLHttpRequest: (url, body, onprogress) =>
    new Promise((onload, onerror) => {
      const request = Object.assign(new XMLHttpRequest(), { onload, onerror });
      Object.assign(request.upload, { onprogress });
      request.open('PUT', url);
      request.send(body);
    }),
};

export function send(client, count, bytes) {
  const body = new Blob([new Uint8Array(bytes)]);
  return timed(async () => {
    for (let id = 0; id < count; id++) {
      let sent = 0;
      await UPLOADERS[client](`/api/files/${id}`, body, ({ loaded }) => (sent = loaded));
      expectCount('bytes reported', sent, bytes);
    }
  });
}

/** Each gives a `fetch` that sends the `headers`, and after a 401 calls `renew` and tries again. */
const SIGNED_IN = {
  Sluice: (fetch, policy) => new Traffic(policy, { fetch }).fetch,
  'fetch, with one shared renewal'(fetch, { headers, renew }) {
    let renewal;
    return async (url) => {
      const response = await fetch(url, { headers: headers() });
      if (response.status !== 401) return response;
      await (renewal ??= renew());
      return fetch(url, { headers: headers() });
    };
  },
};

export function readWithExpiredToken(client, count) {
  const counts = { renewals: 0, unauthorized: 0 };
  let token = 'expired';
  async function countingFetch(input, init) {
    const response = await fetch(input, init);
    if (response.status === 401) counts.unauthorized++;
    return response;
  }
  const get = SIGNED_IN[client](countingFetch, {
    headers: () => ({ authorization: token }),
    async renew() {
      counts.renewals++;
      await fetch('/api/token');
      token = 'fresh';
    },
  });
  return timed(async () => {
    const outcomes = await Promise.all(times(count, (id) => isOk(get(`/api/items/${id}`))));
    return { ...counts, completed: outcomes.filter(Boolean).length };
  });
}
