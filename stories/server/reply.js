/**
 * @typedef {object} Reply
 * @property {number} [status] Default: 200.
 * @property {Record<string, string | number>} [headers]
 * @property {Buffer | string} [body]
 * @property {number} [maxAge] Seconds that a browser may keep it. Default: 0.
 */

/** An error that is the answer to a request. */
export class HttpError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Reply['headers']} [headers]
   */
  constructor(status, message, headers) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

/**
 * @param {unknown} value
 * @param {Pick<Reply, 'status' | 'headers'>} [init]
 * @returns {Reply}
 */
export function json(value, { status, headers } = {}) {
  return {
    status,
    headers: { 'Content-Type': 'application/json; charset=utf-8', ...headers },
    body: JSON.stringify(value),
  };
}

/** @param {Error} error */
export function errorReply(error) {
  if (error instanceof HttpError) return json({ error: error.message }, error);
  console.error(error);
  return json({ error: 'The demo API has a bug; see its console' }, { status: 500 });
}
