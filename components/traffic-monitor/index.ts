import { define } from '../base/define.js';
import { TrafficMonitor } from './traffic-monitor.js';

define('traffic-monitor', TrafficMonitor);

export * from './traffic-monitor.js';
