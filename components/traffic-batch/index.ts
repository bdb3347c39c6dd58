import { define } from '../base/define.js';
import { TrafficBatch } from './traffic-batch.js';

define('traffic-batch', TrafficBatch);

export * from './traffic-batch.js';
