import { useState } from 'react';
import { DebouncedInput, InfiniteList, LazyImg } from 'sluice-elements/react';

type Product = { id: number; name: string; thumbnail: string };

function ProductRow({ product }: { product: Product }) {
  const [saved, setSaved] = useState(false);
  return (
    <article className={saved ? 'saved' : ''}>
      <LazyImg src={product.thumbnail} alt="" width={120} height={90} />
      <h2>{product.name}</h2>
      <label>
        <input type="checkbox" checked={saved} onChange={() => setSaved(!saved)} /> Save
      </label>
    </article>
  );
}

export function App() {
  const [q, setQ] = useState('');
  return (
    <>
      <DebouncedInput onDebouncedInput={(event) => setQ(event.detail.value)}>
        <input type="search" aria-label="Search" />
      </DebouncedInput>
      <InfiniteList
        src="/api/products?page={page}&limit={limit}"
        params={{ q }}
        renderItem={(product: Product) => <ProductRow product={product} />}
      />
    </>
  );
}
