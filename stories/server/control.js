import { COUNTERS } from './ledger.js';
import { flag, readJsonObject, readParameters, wholeNumber } from './parameters.js';
import { json } from './reply.js';
import { switchesInObject } from './switches.js';

const STATS_READERS = {
  log: flag,
  ...Object.fromEntries(COUNTERS.map((counter) => [counter, wholeNumber(0)])),
};

/**
 * Answers the routes that steer and inspect a scope, which are neither counted nor switched.
 *
 * @param {import('./demo-api.js').Call} call
 * @returns {Promise<import('./reply.js').Reply | undefined>} Nothing for any other route.
 */
export async function control({ method, path, query, body, scope, signal }) {
  switch (`${method} ${path}`) {
    case 'GET /stats': {
      const { log = true, ...least } = readParameters(query, STATS_READERS);
      await scope.ledger.reach(least, signal);
      return json(scope.ledger.report(log));
    }
    case 'DELETE /stats':
      scope.reset();
      return { status: 204 };
    case 'PUT /switches':
      scope.switches = switchesInObject(readJsonObject(body));
      return { status: 204 };
    case 'POST /release':
      scope.release(query.get('only') ?? '');
      return { status: 204 };
  }
}
