// `npm start`: serves the demo until interrupted. Takes --port, --watch and --nginx.
import { parseArgs } from 'node:util';
import { findPort } from './listen.js';
import { startNginx } from './nginx.js';
import { wholeNumber } from './parameters.js';
import { startSite } from './site.js';

const USUAL_PORT = 8000;

try {
  const { values } = parseArgs({
    options: { port: { type: 'string' }, nginx: { type: 'boolean' }, watch: { type: 'boolean' } },
  });
  const port = values.port
    ? wholeNumber(1, 65_535)(values.port, '--port')
    : await findPort(USUAL_PORT).catch(() => undefined);
  const site = await startSite({ port: values.nginx ? undefined : port, watch: values.watch });
  const front = values.nginx ? await startNginx({ port, sitePort: site.port }) : site;

  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, async () => {
      await front.close();
      process.exit();
    });
  }
  console.log(`Demo:    ${front.url}/\nStories: ${front.url}/stories/`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
