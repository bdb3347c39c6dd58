import axios from 'axios';
import { traffic } from 'sluice-elements/core';

export const api = axios.create({ adapter: 'fetch', env: { fetch: traffic.fetch }, timeout: 0 });
