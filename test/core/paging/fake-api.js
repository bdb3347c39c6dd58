import { Paginator } from '../../../core/paging/paginator.ts';

export const ORIGIN = 'https://shop.example';

export const range = (from, to) =>
  Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
export const rows = (from, to) => range(from, to).map((id) => ({ id }));
export const ids = (items) => items.map(({ id }) => id);

/**
 * A Paginator on a server that is a function from the query to a body or a `Response`.
 * `requests` fills with the path and query of each request, and `inits` with its options.
 */
export function paginate(options, answer) {
  const requests = [];
  const inits = [];
  const fetch = async (href, init) => {
    const url = new URL(href);
    requests.push(url.href.replace(ORIGIN, ''));
    inits.push(init);
    const result = await answer(Object.fromEntries(url.searchParams), url, init);
    return result instanceof Response ? result : Response.json(result);
  };
  const src = ORIGIN + (options.src ?? '/items?page={page}');
  return { pages: new Paginator({ ...options, src, traffic: { fetch } }), requests, inits };
}

export async function collect(pages) {
  const items = [];
  for await (const item of pages) items.push(item);
  return items;
}

export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('Expected a rejection')),
    (error) => error,
  );
