import { once } from 'node:events';
import { createServer } from 'node:http';
import jsonServer from 'json-server-0';
import { createApp } from 'json-server-1/lib/app.js';

const HANDLERS = {
  0: (data) => jsonServer.create().use(jsonServer.router(data)),
  1: (data) => createApp({ data, write() {} }).attach,
};

/** Serves `data` on loopback with a major version of json-server. */
export async function serve(version, data) {
  const server = createServer(HANDLERS[version](data)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server;
}
