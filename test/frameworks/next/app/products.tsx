'use client';
import { InfiniteList, LazyImg, type InfiniteListProps } from 'sluice-elements/react';

type Product = { id: number; name: string; thumbnail: string };

export function Products({ initialPage }: Pick<InfiniteListProps<Product>, 'initialPage'>) {
  return (
    <InfiniteList<Product>
      src="/api/products?page={page}&limit={limit}"
      initialPage={initialPage}
      renderItem={(product) => (
        <article>
          <LazyImg>
            <img src={product.thumbnail} loading="lazy" width={120} height={90} alt="" />
          </LazyImg>
          <h2>{product.name}</h2>
        </article>
      )}
    />
  );
}
