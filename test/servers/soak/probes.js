// Wraps the page's timers and fetch, so it is imported before the library.

const { setTimeout, clearTimeout, fetch } = globalThis;

export const timers = new Set();

globalThis.setTimeout = (callback, delay) => {
  const timer = setTimeout(() => (timers.delete(timer), callback()), delay);
  timers.add(timer);
  return timer;
};
globalThis.clearTimeout = (timer) => (timers.delete(timer), clearTimeout(timer));

/** Waits on a timer that is not counted. */
export const after = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

/** For each origin: when its latest requests left, and the most that awaited an answer at once. */
export const loads = new Map();

/** For each POST, how often it was handed to the browser and not refused. */
export const posts = new Map();

function countPost({ method, url }, change) {
  if (method === 'POST') posts.set(url, (posts.get(url) ?? 0) + change);
}

globalThis.fetch = async (request, init) => {
  const { origin } = new URL(request.url);
  if (!loads.has(origin)) loads.set(origin, { times: [], open: new Set(), peak: 0 });
  const load = loads.get(origin);
  const flight = { signal: init.signal };
  load.times.push(performance.now());
  load.open.add(flight);
  load.peak = Math.max(load.peak, [...load.open].filter(({ signal }) => !signal.aborted).length);
  countPost(request, 1);
  const response = await fetch(request, init).finally(() => load.open.delete(flight));
  if (response.status === 429 || response.status === 401) countPost(request, -1);
  return response;
};
