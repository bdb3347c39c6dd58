const LOOPBACK_ORIGIN = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;

/**
 * Lets any page read the API. Only pages on this machine may send credentials: the echo route would
 * show any other site the cookies of `localhost`.
 *
 * @param {import('node:http').IncomingHttpHeaders} request
 */
export function corsHeaders({ origin = '', 'access-control-request-headers': asked = '*' }) {
  const trusted = LOOPBACK_ORIGIN.test(origin);
  return new Headers({
    'Access-Control-Allow-Origin': trusted ? origin : '*',
    ...(trusted && { 'Access-Control-Allow-Credentials': 'true' }),
    'Access-Control-Allow-Methods': 'GET, POST, PUT, PATCH, DELETE',
    'Access-Control-Allow-Headers': asked,
    'Access-Control-Expose-Headers': 'Date, Link, Location, Retry-After, X-Total-Count',
    'Timing-Allow-Origin': '*',
    Vary: 'Origin',
  });
}
