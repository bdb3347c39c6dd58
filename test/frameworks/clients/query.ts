import { QueryClient } from '@tanstack/query-core';
import { traffic } from 'sluice-elements/core';

export const client = new QueryClient({
  defaultOptions: {
    queries: {
      retry: false,
      networkMode: 'always',
      async queryFn({ queryKey: [url], signal }) {
        const response = await traffic.fetch(String(url), { signal });
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        return response.json();
      },
    },
  },
});
