// Imported first, so that a client that keeps `fetch` when it loads keeps this one.
export let sent = 0;

const nativeFetch = fetch;
globalThis.fetch = (input, init) => {
  sent++;
  return nativeFetch(input, init);
};
