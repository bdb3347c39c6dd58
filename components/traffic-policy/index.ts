import { define } from '../base/define.js';
import { TrafficPolicy } from './traffic-policy.js';

define('traffic-policy', TrafficPolicy);

export * from './traffic-policy.js';
