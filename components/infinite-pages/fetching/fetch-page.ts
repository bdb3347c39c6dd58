import { traffic } from '../../../core/fetch/shared-traffic.js';
import { decodeHtml } from '../../../core/paging/decode-html.js';
import { loadBody, ResponseError } from '../../../core/paging/load-json.js';
import type { TrafficInit } from '../../../core/scheduler/types.js';
import { readPage, type Page, type Selectors } from '../page.js';
import { parseHtml } from './parse-html.js';
import { removeScripts } from './remove-scripts.js';

export interface PageRequest {
  url: string;
  signal: AbortSignal;
  /** Whether a page without items is an answer, as it is to a search. */
  mayBeEmpty?: boolean;
}

/** Fetches another page of the host's site. Rejects with the reason if it is not one of the series. */
export async function fetchPage(host: Element & Selectors, request: PageRequest): Promise<Page> {
  const { url, signal, mayBeEmpty } = request;
  const { html, response } = await loadHtml(url, signal);
  const finalUrl = response.url || url;
  const parsed = parseHtml(html);
  const twin = findTwin(host, parsed);
  const hasSignIn = !twin && !!parsed.querySelector('input[type=password]');

  const page = readPage(twin ?? parsed.body, finalUrl, host);
  removeScripts(page);

  const hasMoved = new URL(finalUrl).pathname !== new URL(url).pathname;
  const isUsable = page.items.length
    ? !(hasSignIn && hasMoved)
    : mayBeEmpty && (twin || !(hasSignIn || hasMoved));
  if (isUsable) return page;
  const found = hasSignIn ? 'a sign-in page' : `a page with no items matching ${host.itemSelector}`;
  const where = response.redirected ? `, at ${finalUrl}` : '';
  throw new ResponseError(url, response.status, `with ${found}${where}`);
}

/** The host's counterpart in another page: the one with its id, or else the one in its position. */
function findTwin(host: Element, parsed: Document): Element | undefined {
  const tags = [...parsed.querySelectorAll(host.localName)];
  const ownTags = [...(host.getRootNode() as ParentNode).querySelectorAll(host.localName)];
  return tags.find(({ id }) => id && id === host.id) ?? tags[ownTags.indexOf(host)];
}

interface Html {
  html: string;
  response: Response;
}

/**
 * `fetch` refuses a redirect to another origin with the same error as for a dead network, which
 * `traffic` would go on retrying. So a redirect is first only noticed, and then followed once. If
 * that reaches a server which is busy or failing, it is within the origin and safe to retry.
 */
async function loadHtml(url: string, signal: AbortSignal): Promise<Html> {
  if (new URL(url).origin !== window.origin) throw new Error(`${url} is on another origin`);
  try {
    return await requestHtml(url, { signal, redirect: 'manual' });
  } catch (error) {
    // A redirect that is not followed has the status 0.
    if (!(error instanceof ResponseError) || error.status) throw error;
  }
  return requestHtml(url, { signal, retries: 0 }).catch((cause: unknown) => {
    if (isTemporary(cause)) return requestHtml(url, { signal });
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error(`${url} redirects to another origin, or to a page out of reach`, { cause });
  });
}

function isTemporary(error: unknown): boolean {
  return (
    error instanceof ResponseError && (error.status >= 500 || [408, 429].includes(error.status))
  );
}

function requestHtml(url: string, options: TrafficInit): Promise<Html> {
  const headers = { accept: 'text/html, application/xhtml+xml, */*;q=0.1' };
  return loadBody(url, { ...options, headers, mode: 'same-origin' }, traffic, (bytes, response) => {
    const type = response.headers.get('content-type');
    // Text that a browser would show as text must not become markup here.
    if (type && !/^\s*(text\/html|application\/xhtml\+xml)/i.test(type))
      throw new ResponseError(url, response.status, `with ${type}, which is not HTML`);
    return { html: decodeHtml(bytes, type, document.characterSet), response };
  });
}
