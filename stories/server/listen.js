import { once } from 'node:events';
import { createServer } from 'node:http';
import { createDemoApi } from './demo-api.js';

/**
 * Starts the demo API alone, on loopback.
 *
 * @param {object} [options]
 * @param {number} [options.port] Default: a free one.
 * @param {ReturnType<typeof createDemoApi>} [options.api] Default: a new one.
 * @returns {Promise<{ url: string, port: number, close: () => Promise<void> }>} `url` is the
 *   origin, with no slash at the end. `close` cuts the connections that are still open.
 */
export async function listen({ port = 0, api = createDemoApi() } = {}) {
  const server = createServer((req, res) => api({ req, res }, () => res.writeHead(404).end()));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = server.address();
  return {
    url: `http://${bound.address}:${bound.port}`,
    port: bound.port,
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * A loopback port for a program that cannot be told to pick its own.
 *
 * @param {number} [wanted] Rejects if this one is taken. Default: any.
 */
export async function findPort(wanted) {
  const { port, close } = await listen({ port: wanted });
  await close();
  return port;
}
