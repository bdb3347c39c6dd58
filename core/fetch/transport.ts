/*
 * Which `fetch` a request finally goes through, when `traffic.fetch` may itself be the global one.
 *
 * Each function that `traffic.fetch` gives out sends through whatever was the global `fetch` when it
 * was read. So after `globalThis.fetch = traffic.fetch` it sends through the tracer or mock that was
 * there before, and never through a wrapper that is put on top later. Calls only go to older
 * functions, and cannot loop.
 *
 * A wrapper that reads `traffic.fetch` at each call does lead back to us. So we recognise our own
 * requests when they come back, and hand those to the platform's `fetch`.
 */
import type { TrafficInit } from '../scheduler/types.js';

export type Fetch = (request: Request, init: RequestInit) => Promise<Response>;
export type TrafficFetch = (input: RequestInfo | URL, init?: TrafficInit) => Promise<Response>;
type GlobalFetch = typeof globalThis.fetch;
type Handler = (input: RequestInfo | URL, init: TrafficInit, send: Fetch) => Promise<Response>;

interface StandIn {
  fetch: TrafficFetch;
  send: Fetch;
}

/** The global `fetch` from before `traffic.fetch` can have been assigned to it. */
const platformFetch = globalThis.fetch;

/** A request of ours that is on its way through a `fetch` which may lead back to us. */
interface Outgoing {
  sender: Transport;
  /** The sender was given that `fetch`, so if it is another `Traffic`'s, it is meant to go through it. */
  explicit: boolean;
}

/** By the `Request` and by the `init`, since a wrapper may pass on either. */
const outgoing = new WeakMap<object, Outgoing>();
/** The one that is being handed over right now. */
let handingOver: Outgoing | undefined;

/**
 * Marks a request in a way that survives `new Request()`: as the fragment of its referrer, which
 * the browser never sends.
 */
const REFERRER_MARK = '#sluice';

export class Transport {
  readonly #handle: Handler;
  readonly #ownFetch: Fetch | undefined;
  /** For each global `fetch` that has been seen, including our own stand-ins. */
  readonly #standIns = new WeakMap<object, StandIn>();
  /** The unanswered requests that went through a wrapper, which may be around an older stand-in. */
  readonly #wrapped = new Set<{ request: Request; init: RequestInit; through: GlobalFetch }>();
  #installed: StandIn | undefined;

  /** `ownFetch` replaces the global one for sending. */
  constructor(handle: Handler, ownFetch: Fetch | undefined) {
    this.#handle = handle;
    this.#ownFetch = ownFetch;
  }

  /** The stand-in for today's global `fetch`. */
  get current(): StandIn {
    const beneath = globalThis.fetch;
    return this.#installed ?? this.#standIns.get(beneath) ?? this.#standInFor(beneath);
  }

  install(): () => void {
    if (this.#installed) return () => {};
    const previous = globalThis.fetch;
    const standIn = (this.#installed = this.current);
    let active = true;
    const installed: GlobalFetch = (input, init) =>
      (active ? standIn.fetch : previous)(input, init);
    globalThis.fetch = installed;
    return () => {
      if (active) this.#installed = undefined;
      active = false;
      // A wrapper that has been put on top stays, and its calls now pass straight through.
      if (globalThis.fetch === installed) globalThis.fetch = previous;
    };
  }

  #standInFor(beneath: GlobalFetch): StandIn {
    const send: Fetch = (request, init) => {
      const mark = (handingOver = { sender: this, explicit: !!this.#ownFetch });
      outgoing.set(request, mark).set(init, mark);
      const isWrapped = !this.#ownFetch && beneath !== platformFetch;
      if (isWrapped) markReferrer(init);
      try {
        const response = (this.#ownFetch ?? beneath)(request, init);
        if (!isWrapped || !handingOver) return response;
        const sent = { request, init, through: beneath };
        this.#wrapped.add(sent);
        return Promise.resolve(response).finally(() => this.#wrapped.delete(sent));
      } finally {
        handingOver = undefined;
      }
    };
    const fetch: TrafficFetch = async (input, init) => {
      const mark = handingOver ?? outgoing.get(input as object) ?? outgoing.get(init!);
      const isOurs = mark
        ? mark.sender === this || !mark.explicit
        : hasMarkedReferrer(input, init) || this.#isRebuilt(input, init, beneath);
      if (!isOurs) return this.#handle(input, init ?? {}, send);
      handingOver = undefined;
      return (beneath === globalThis.fetch ? platformFetch : beneath)(input, init as RequestInit);
    };
    const standIn = { fetch, send };
    this.#standIns.set(beneath, standIn).set(fetch, standIn);
    return standIn;
  }

  /**
   * Whether a call to an older stand-in is a request of ours that a wrapper has delayed and built
   * anew. It then has that request's method, URL and headers, a policy's included.
   */
  #isRebuilt(
    input: RequestInfo | URL,
    init: TrafficInit | undefined,
    beneath: GlobalFetch,
  ): boolean {
    const { method = 'GET', url = input, headers } = input as Partial<Request>;
    for (const sent of this.#wrapped) {
      const { request, through } = sent;
      if (through === beneath || request.url !== url || request.method !== (init?.method ?? method))
        continue;
      const given = new Headers(init?.headers ?? headers);
      const names = [...new Headers(sent.init.headers ?? request.headers).keys()];
      if (names.every((name) => given.has(name))) return this.#wrapped.delete(sent);
    }
    return false;
  }
}

function markReferrer(init: RequestInit): void {
  const referrer = init.referrer === 'about:client' ? globalThis.location?.href : init.referrer;
  if (referrer?.startsWith('http')) init.referrer = new URL(REFERRER_MARK, referrer).href;
}

function hasMarkedReferrer(input: RequestInfo | URL, init: TrafficInit | undefined): boolean {
  return !!(init?.referrer ?? (input as Partial<Request>).referrer)?.endsWith(REFERRER_MARK);
}
