import { dice } from './chance.js';

const MEASURES = [
  { name: 'Orders', unit: 'a day', typical: 1800 },
  { name: 'Revenue', unit: 'USD', typical: 92_000 },
  { name: 'Visitors', unit: 'a day', typical: 41_000 },
  { name: 'Response time', unit: 'ms', typical: 180 },
  { name: 'Sign-ups', unit: 'a day', typical: 320 },
  { name: 'Stock', unit: 'items', typical: 12_500 },
  { name: 'Deliveries', unit: 'a day', typical: 1500 },
];
const REGIONS = ['North', 'South', 'East', 'West', 'Central'];
const DAYS = 24;

/** A random walk, as multiples of the typical value. @param {number} id */
export function metricHistory(id) {
  const { between } = dice(id);
  let level = between(60, 140) / 100;
  return Array.from({ length: DAYS }, () => (level *= 1 + between(-45, 50) / 1000));
}

/**
 * @param {number} id
 * @param {string} base
 */
export function metric(id, base) {
  const { name, unit, typical } = MEASURES[id % MEASURES.length];
  const history = metricHistory(id);
  const change = Math.round((history.at(-1) / history[0] - 1) * 1000) / 10;
  return {
    id,
    name,
    region: `${REGIONS[id % REGIONS.length]} ${Math.floor(id / REGIONS.length) + 1}`,
    value: Math.round(typical * history.at(-1)),
    unit,
    change,
    trend: history.at(-1) < history[0] ? 'down' : 'up',
    chart: `${base}/metrics/${id}/chart?width=240&height=60`,
  };
}
