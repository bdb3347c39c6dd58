import { vi } from 'vitest';

const products = Array.from({ length: 50 }, (_, index) => ({
  id: index + 1,
  name: `${index % 10 ? 'Chair' : 'Lamp'} ${index + 1}`,
  thumbnail: `/images/${index + 1}.jpg`,
}));

/** Answers `/api/products?page=1&limit=20&q=lamp`, and returns the mock. */
export function stubProducts() {
  const fetch = vi.fn(async (request: Request) => {
    const query = new URL(request.url).searchParams;
    const [page, limit] = [Number(query.get('page')), Number(query.get('limit'))];
    const found = products.filter(({ name }) => name.toLowerCase().includes(query.get('q') ?? ''));
    const items = found.slice((page - 1) * limit, page * limit);
    return Response.json({ items, total: found.length });
  });
  vi.stubGlobal('fetch', fetch);
  return fetch;
}
