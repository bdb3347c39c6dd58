// Serves index.html, the stories and the demo API. The dev server's own start-up message would
// advertise a network address that nothing listens on.
import { parseArgs } from 'node:util';
import { startDevServer } from '@web/dev-server';
import config from '../../web-dev-server.config.mjs';
import { startNginx } from './nginx.js';
import { wholeNumber } from './parameters.js';

try {
  const { values } = parseArgs({
    options: { port: { type: 'string' }, nginx: { type: 'boolean' }, watch: { type: 'boolean' } },
  });
  const port = values.port && wholeNumber(1, 65_535)(values.port, '--port');
  const site = await startDevServer({
    config: { ...config, port: values.nginx ? undefined : port, watch: values.watch },
    readCliArgs: false,
    readFileConfig: false,
    logStartMessage: false,
    autoExitProcess: false,
  });
  const sitePort = site.server.address().port;
  const front = values.nginx ? await startNginx({ port, sitePort }) : undefined;
  const url = front?.url ?? `http://127.0.0.1:${sitePort}`;
  console.log(`Demo:    ${url}/\nStories: ${url}/stories/`);

  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, async () => {
      await front?.close();
      process.exit();
    });
  }
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
