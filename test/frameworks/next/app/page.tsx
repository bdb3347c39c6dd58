import { Products } from './products';

export default async function Page() {
  const url = `${process.env.API_URL}/api/products?page=1&limit=20`;
  const { items, total } = await (await fetch(url, { cache: 'no-store' })).json();
  return <Products initialPage={{ items, total }} />;
}
