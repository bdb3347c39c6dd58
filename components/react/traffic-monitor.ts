import { TrafficMonitor as Element } from '../traffic-monitor/traffic-monitor.js';
import { wrap } from './wrap.js';

/** `<traffic-monitor>` as a React component. */
export const TrafficMonitor = wrap('traffic-monitor', Element, {});
