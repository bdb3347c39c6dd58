import type { Clock } from '../clock.js';
import { readBody } from '../http/body.js';
import type { Kept } from './store.js';

/** A body that takes longer than this is taken for a stream, and is not kept. */
const ARRIVAL_LIMIT_MS = 30_000;

export function keepValue(value: unknown): Kept {
  return { read: () => value, bytes: estimateBytes(value) };
}

export function mayKeep({ ok, headers }: Response): boolean {
  return ok && !/no-store/i.test(headers.get('cache-control') ?? '');
}

/**
 * Keeps a response whose body arrives whole. It is kept as bytes: a clone stays tied to the signal
 * of its fetch, and would turn unreadable when that aborts or times out long after.
 */
export async function keepResponse(
  response: Response,
  maxBytes: number,
  clock: Clock,
): Promise<Kept | undefined> {
  const chunks: Uint8Array[] = [];
  const end = await readBody(response, { bytes: maxBytes, time: ARRIVAL_LIMIT_MS }, clock, chunks);
  if (end !== 'whole') return undefined;

  const body = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  chunks.reduce((offset, chunk) => (body.set(chunk, offset), offset + chunk.length), 0);
  return { read: replayer(response, response.body && body), bytes: body.length };
}

function replayer(
  { status, statusText, headers, url, redirected, type }: Response,
  body: Uint8Array<ArrayBuffer> | null,
): () => Response {
  // The constructor cannot set these, and a native clone would lose them.
  const stamp = (response: Response): Response =>
    Object.setPrototypeOf(response, origin) as Response;
  const origin = Object.create(Response.prototype, {
    url: { value: url },
    redirected: { value: redirected },
    type: { value: type },
    clone: {
      writable: true,
      value(this: Response) {
        return stamp(Response.prototype.clone.call(this));
      },
    },
  }) as object;
  // Chromium copies a list of headers several times as fast as a `Headers`.
  const init = { status, statusText, headers: [...headers] };
  return () => stamp(new Response(body, init));
}

/** Binary data counts as its size, and anything else as the length of its text or JSON. */
function estimateBytes(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (value instanceof Blob) return value.size;
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return value.byteLength;
  try {
    return JSON.stringify(value).length;
  } catch {
    return 0;
  }
}
