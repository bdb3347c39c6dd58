import { after } from 'node:test';
import { listen } from '../../stories/server/listen.js';

const server = await listen();

/** Keeps a demo API up for the tests of a file. Each call of the result is a client of a new scope. */
export function useApi() {
  after(server.close);
  return () => {
    const base = `/api/@${crypto.randomUUID()}`;
    const url = server.url + base;
    const send = (method, path, body, headers) =>
      fetch(url + path, { method, headers, body: JSON.stringify(body) });
    return { base, url, send, json: async (path) => (await send('GET', path)).json() };
  };
}
