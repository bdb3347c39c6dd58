/**
 * @typedef {object} Delivery
 * @property {number} [maxAge] Overrides the reply's own.
 * @property {number} [chunkBytes]
 * @property {(bytes: number) => Promise<void>} [beforeChunk]
 * @property {(() => unknown) | false} [halfway] Awaited once half of the body is out.
 */

/** Small enough that the count of bytes stops soon after a client does. */
const CHUNK_BYTES = 64 * 1024;

/**
 * Writes a reply, and stops if the connection closes.
 *
 * @param {import('node:http').ServerResponse} response
 * @param {import('./reply.js').Reply} reply
 * @param {Delivery} [delivery]
 */
export async function send(response, reply, delivery = {}) {
  const { status = 200, headers, body = '' } = reply;
  const { maxAge = reply.maxAge, chunkBytes, beforeChunk, halfway } = delivery;
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(body);
  response.writeHead(status, {
    'Cache-Control': maxAge && status < 400 ? `max-age=${maxAge}` : 'no-store',
    'Content-Length': bytes.length,
    'X-Content-Type-Options': 'nosniff',
    ...headers,
  });

  /** @param {Buffer} part */
  async function write(part) {
    const step = chunkBytes || CHUNK_BYTES;
    for (let start = 0; start < part.length && !response.destroyed; start += step) {
      const chunk = part.subarray(start, start + step);
      await beforeChunk?.(chunk.length);
      await new Promise((flushed) => response.write(chunk, flushed));
    }
  }

  const middle = halfway ? bytes.length >> 1 : 0;
  await write(bytes.subarray(0, middle));
  if (halfway) await halfway();
  await write(bytes.subarray(middle));
  response.end();
}
