import ky from 'ky';
import { traffic } from 'sluice-elements/core';

export const api = ky.create({ fetch: traffic.fetch, retry: 0, timeout: false });
