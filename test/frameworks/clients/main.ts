import { QueryObserver } from '@tanstack/query-core';
import { traffic } from 'sluice-elements/core';
import { api as axios } from './axios';
import { api as ky } from './ky';
import { client } from './query';

/** Reads as `useQuery` does. `fetchQuery` would not do: it never retries in any case. */
async function observe(url: string) {
  const { data } = await new QueryObserver(client, { queryKey: [url] }).refetch({
    throwOnError: true,
  });
  return data;
}

const clients = {
  ky: (url: string) => ky.get(url).json(),
  axios: async (url: string) => (await axios.get(url)).data,
  'TanStack Query': observe,
};
Object.assign(window, { traffic, clients });
