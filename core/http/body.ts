import type { Clock } from '../timing/clock.js';
import { deadline } from '../timing/deadline.js';
import { standInFor } from './stand-in.js';

/** How a read ended. `unfinished`: it reached its bound, and the body may never end. */
export type BodyEnd = 'whole' | 'broken' | 'unfinished';

export interface BodyBound {
  bytes: number;
  /** Milliseconds in which the page is awake, as for a request's timeout. */
  time: number;
}

/** How far a body is followed before it is left to its reader. All of it may sit in memory. */
const WATCH_BOUND: BodyBound = { bytes: 2 ** 20, time: 5000 };

const watched = new WeakMap<Response, Promise<BodyEnd>>();
/** The true end of each body that passes through a `relay`, however long it is. */
const relayed = new WeakMap<Response, Promise<void>>();

/** Reads a clone of the response up to a bound. The response itself stays unread. */
export async function readBody(
  response: Response,
  bound: BodyBound,
  clock: Clock,
  chunks?: Uint8Array[],
): Promise<BodyEnd> {
  if (!response.body) return 'whole';
  if (response.bodyUsed || response.body.locked) return 'broken';
  if (/^text\/event-stream/i.test(response.headers.get('content-type') ?? '')) return 'unfinished';

  const reader = response.clone().body!.getReader();
  let end: BodyEnd = 'whole';
  const giveUp = (): void => {
    end = 'unfinished';
    reader.cancel().catch(() => {});
  };
  const stopTimer = deadline(clock, bound.time, giveUp);
  try {
    for (let bytes = 0; ;) {
      const { done, value } = await reader.read();
      if (done) return end;
      chunks?.push(value);
      if ((bytes += value.length) > bound.bytes) giveUp();
    }
  } catch {
    return 'broken';
  } finally {
    stopTimer();
  }
}

/** Follows a body as it arrives, once for a response and all its `copies`. */
export function watchBody(response: Response, clock: Clock): Promise<BodyEnd> {
  const end = watched.get(response) ?? readBody(response, WATCH_BOUND, clock);
  watched.set(response, end);
  return end;
}

/** Calls back once the body has ended. Past the bound of the watch, only a relayed one shows that. */
export function afterBody(response: Response, clock: Clock, callback: () => void): void {
  void watchBody(response, clock).then((end) =>
    end === 'unfinished' ? relayed.get(response)?.then(callback) : callback(),
  );
}

/** The response with its body piped through a stream of our own, which `signal` can end. */
export function relay(response: Response, signal?: AbortSignal): Response {
  if (!response.body) return response;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const copy = standInFor(response)(readable);
  // A failure reaches the reader through the stream.
  relayed.set(
    copy,
    response.body.pipeTo(writable, { signal }).catch(() => {}),
  );
  return copy;
}

/** `count` readable responses, the given one among them. */
export function copies(response: Response, count: number): Response[] {
  const end = watched.get(response);
  const all = [response];
  // Each clone splits a stream in two. Splitting evenly keeps every reader log n from the source.
  for (let round = 1; all.length < count; round *= 2) {
    for (const source of all.slice(0, Math.min(round, count - round))) all.push(source.clone());
  }
  if (end) for (const copy of all) watched.set(copy, end);
  return all;
}

/** Lets go of a response that nobody will read, so that it holds no connection. */
export function discard(value: unknown): void {
  if (value instanceof Response) value.body?.cancel().catch(() => {});
}
