import { sent } from './counted-fetch.js';
import { QueryClient } from '@tanstack/query-core';
import ky from 'ky';
import { LRUCache } from 'lru-cache';
import { RequestCache, traffic } from 'sluice-elements/core';
import { expectCount, times } from '../../harness/in-page.js';

const URLS = times(100, (index) => `/shared/${index}`);
const TTL_MS = 600_000;
/** More promise reactions than any client puts between a call and its request. */
const REACTIONS = 200;

const text = (response) => response.text();
const fetchText = (url) => fetch(url).then(text);
const ownCopy = (response) => response.clone().text();

function inQueryClient(load, staleTime = TTL_MS) {
  const client = new QueryClient();
  return (url) => client.fetchQuery({ queryKey: [url], queryFn: () => load(url), staleTime });
}

function inLruCache(load) {
  const cache = new LRUCache({ max: 1000, ttl: TTL_MS, fetchMethod: (url) => load(url) });
  return (url) => cache.fetch(url);
}

const thenCopy = (get) => (url) => get(url).then(ownCopy);

/** Each makes a function from a URL to its text. */
const kinds = {
  clients: {
    Sluice: () => (url) => traffic.fetch(url).then(text),
    ky: () => (url) => ky(url).text(),
    'TanStack Query': () => inQueryClient(fetchText, 0),
    fetch: () => fetchText,
    /** What the platform charges for a request that can be aborted, and whose end is known. */
    'fetch, with its body followed': () => async (url) => {
      const response = await fetch(new Request(url), { signal: new AbortController().signal });
      const reader = response.clone().body.getReader();
      const timer = setTimeout(() => reader.cancel(), TTL_MS);
      while (!(await reader.read()).done);
      clearTimeout(timer);
      return response.text();
    },
  },
  valueCaches: {
    'Sluice RequestCache'() {
      const cache = new RequestCache({ ttl: TTL_MS });
      return (url) => cache.load(url, () => fetchText(url));
    },
    'lru-cache': () => inLruCache(fetchText),
    'TanStack Query': () => inQueryClient(fetchText),
  },
  responseCaches: {
    'Sluice traffic.fetch': () => (url) => traffic.fetch(url, { ttl: TTL_MS }).then(text),
    'lru-cache': () => thenCopy(inLruCache(fetch)),
    'TanStack Query': () => thenCopy(inQueryClient(fetch)),
    'a new Response'() {
      const get = inLruCache(fetchText);
      return async (url) => new Response(await get(url)).text();
    },
  },
};

let get;

export function choose(contender, kind) {
  get = kinds[kind][contender]();
}

export async function oneByOne(count) {
  const start = performance.now();
  for (let index = 0; index < count; index++) await get(`/lone/${sent}`);
  return { time: performance.now() - start };
}

/** How many of `count` requests had not left by the end of the task that asked for them. */
export async function countLate(count) {
  let late = 0;
  for (let index = 0; index < count; index++) {
    const before = sent;
    const answer = get(`/lone/${sent}`);
    for (let reaction = 0; reaction < REACTIONS; reaction++) await null;
    if (sent === before) late++;
    await answer;
  }
  return late;
}

export async function together(callers) {
  const start = performance.now();
  await Promise.all(times(callers, (index) => get(URLS[index % URLS.length])));
  expectCount('requests left', sent, URLS.length);
  return { time: performance.now() - start };
}

export async function hits(count) {
  for (let index = 0; index < count; index++) await get(URLS[index % URLS.length]);
  expectCount('requests left', sent, URLS.length);
}
