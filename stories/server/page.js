import { readParameters, wholeNumber } from './parameters.js';
import { json } from './reply.js';

const READERS = {
  page: wholeNumber(1),
  offset: wholeNumber(0),
  cursor: wholeNumber(0),
  limit: wholeNumber(1, 1000),
};

/**
 * Answers with one page of a collection, chosen by number, offset or cursor.
 *
 * @param {import('./demo-api.js').Call} call
 * @param {number} total
 * @param {(index: number) => unknown} itemAt
 */
export function page({ base, path, query }, total, itemAt) {
  const { page = 1, offset, cursor, limit = 20 } = readParameters(query, READERS);
  const start = cursor ?? offset ?? (page - 1) * limit;
  const length = Math.min(limit, total - start);
  const items = Array.from({ length }, (_, index) => itemAt(start + index));

  // The next page is asked for in the same terms as this one.
  const nextQuery = new URLSearchParams(query);
  const position = ['cursor', 'offset'].find((name) => query.has(name));
  if (position) nextQuery.set(position, start + limit);
  else nextQuery.set('page', page + 1);
  const next = start + limit < total ? `${base}${path}?${nextQuery}` : null;

  const headers = { 'X-Total-Count': total, ...(next && { Link: `<${next}>; rel="next"` }) };
  return json({ items, total, next }, { headers });
}
