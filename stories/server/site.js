import { startDevServer } from '@web/dev-server';
import config from '../../web-dev-server.config.mjs';
import { findPort } from './listen.js';
import { renderedShop } from './rendered-shop.js';

/**
 * Serves index.html, the stories and the demo API on loopback.
 *
 * @param {object} [options]
 * @param {number} [options.port] Default: a free one.
 * @param {boolean} [options.watch] Reloads pages when their files change.
 * @param {Function[]} [options.middleware] Runs before the site's own.
 */
export async function startSite({ port, watch, middleware = [] } = {}) {
  const site = await startDevServer({
    config: {
      ...config,
      port: await findPort(port),
      watch,
      middleware: [...middleware, ...config.middleware, renderedShop],
    },
    readCliArgs: false,
    readFileConfig: false,
    // It would advertise a network address that nothing listens on.
    logStartMessage: false,
    autoExitProcess: false,
  });
  const { address, port: bound } = site.server.address();
  return { url: `http://${address}:${bound}`, port: bound, close: () => site.stop() };
}
