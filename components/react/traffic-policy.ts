import { TrafficPolicy as Element } from '../traffic-policy/traffic-policy.js';
import { wrap } from './wrap.js';

/** `<traffic-policy>` as a React component. */
export const TrafficPolicy = wrap('traffic-policy', Element, {});
