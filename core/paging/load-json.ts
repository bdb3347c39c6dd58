import { wait } from '../async/wait.js';
import { discard } from '../http/body.js';
import { backoff } from '../retry/backoff.js';
import { ATTEMPT_TIMEOUT_MS } from '../timing/attempt-timeout.js';
import { traffic } from '../fetch/shared-traffic.js';
import type { TrafficInit } from '../scheduler/types.js';
import { parseJson } from './parse-json.js';
import type { Fetcher } from './types.js';

/** `Traffic` is done with a request at its headers, so a body that is cut off is retried here. */
const BODY_RETRIES = 2;

/** A response that came, and cannot be used. */
export class ResponseError extends Error {
  override readonly name = 'ResponseError';
  readonly url: string;
  readonly status: number;

  constructor(url: string | URL, status: number, problem: string) {
    super(`${String(url)} answered ${problem}`);
    this.url = String(url);
    this.status = status;
  }
}

/** Whether an error is how WordPress, Django REST or PostgREST answers a page past the end. */
export function isPastTheEnd(error: unknown): boolean {
  return error instanceof ResponseError && [400, 404, 416].includes(error.status);
}

/**
 * Fetches a whole body through a `Traffic`, and returns what `read` makes of it. Unless it is the
 * last try, `read` may return nothing to have the body fetched again.
 */
export async function loadBody<T>(
  url: string | URL,
  init: TrafficInit,
  fetcher: Fetcher,
  read: (bytes: ArrayBuffer, response: Response, isLastTry: boolean) => T | undefined,
): Promise<T> {
  const { session } = fetcher;
  for (let retry = 0; ; retry++) {
    const response = await fetcher.fetch(url, {
      ...init,
      ...(retry > 0 && { cache: 'reload' }),
      timeout: init.timeout ?? ATTEMPT_TIMEOUT_MS,
    });
    const { ok, status } = response;
    if (!ok) {
      discard(response);
      throw new ResponseError(url, status, `HTTP ${status}`);
    }
    const isLastTry = retry === BODY_RETRIES;
    const bytes = await response.arrayBuffer().catch((error: unknown) => {
      if (isLastTry) throw error;
    });
    const result = bytes && read(bytes, response, isLastTry);
    if (result) return result;
    await wait(backoff(retry + 1, Math.random), { signal: init.signal ?? undefined });
    session?.throwIfAborted();
  }
}

/** Fetches JSON through a `Traffic`. The body of a 204 is `null`. */
export function loadJson(
  url: string | URL,
  init: TrafficInit = {},
  fetcher: Fetcher = traffic,
): Promise<{ body: unknown; response: Response }> {
  // Django REST and Rails answer with HTML unless JSON is preferred.
  const headers = { accept: 'application/json, */*;q=0.1' };
  return loadBody(url, { headers, ...init }, fetcher, (bytes, response, isLastTry) => {
    const text = decoderFor(response).decode(bytes);
    try {
      return { body: response.status === 204 ? null : parseJson(text), response };
    } catch (error) {
      // A proxy can pass on half a body as if it were whole, which shows only as broken JSON.
      if (!isLastTry && /^\s*[[{]/.test(text)) return undefined;
      const found = /^\s*</.test(text) ? 'HTML' : `bad JSON (${(error as Error).message})`;
      throw new ResponseError(url, response.status, `with ${found}; src must give JSON`);
    }
  });
}

/** Decodes a response's body in the charset that it states, or else as UTF-8. */
export function decoderFor({ headers }: Response): Decoder {
  return statedDecoder(headers.get('content-type')) ?? new TextDecoder();
}

type Decoder = InstanceType<typeof TextDecoder>;

/** A decoder for the `charset=` in a text, unless there is none or it is made up, like `utf8mb4`. */
export function statedDecoder(text: string | null): Decoder | undefined {
  const label = /charset\s*=\s*["']?\s*([\w-]+)/i.exec(text ?? '')?.[1];
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}
