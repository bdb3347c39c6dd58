import { createHash } from 'node:crypto';
import { dice } from '../data/chance.js';

/** The colours of the sky's top, the horizon, the sun and the nearest land. */
const LIGHTS = [
  { name: 'at dawn', sky: '#7c8fd6', horizon: '#ffd2b0', sun: '#fff4dc', land: '#35305e' },
  { name: 'at noon', sky: '#3d9be9', horizon: '#d6f0fa', sun: '#fffbe6', land: '#12503f' },
  { name: 'at sunset', sky: '#c2457a', horizon: '#ffc069', sun: '#fff1c2', land: '#3d1445' },
  { name: 'at dusk', sky: '#2d2f77', horizon: '#f08f8a', sun: '#ffe0c2', land: '#171538' },
  { name: 'by moonlight', sky: '#0a1538', horizon: '#4675ab', sun: '#f2f6ff', land: '#060d22' },
  { name: 'in mist', sky: '#8fbdb9', horizon: '#f1f3df', sun: '#ffffff', land: '#1f4a4b' },
  { name: 'in autumn', sky: '#eba55b', horizon: '#fdeec5', sun: '#fffaf0', land: '#7a2c18' },
  { name: 'in winter', sky: '#79a7d8', horizon: '#f6ecf3', sun: '#ffffff', land: '#2c4673' },
];

/** `steps` is the number of turns in a ridge, and `rise` how far they stray, in canvas units. */
const TERRAINS = [
  { name: 'Peaks', steps: 12, rise: 30, trees: true },
  { name: 'Hills', steps: 4, rise: 30, smooth: true, trees: true },
  { name: 'Dunes', steps: 3, rise: 36, smooth: true },
  { name: 'Lake', steps: 9, rise: 22, lake: true },
];

const RIDGES = 4;
const SHORE = 215;

/** @param {string} id Any text. */
export function sceneOf(id) {
  const random = dice(createHash('sha256').update(id).digest().readInt32BE());
  const light = random.pick(LIGHTS);
  const terrain = random.pick(TERRAINS);
  const color = mix(light.horizon, light.sky, 0.5);
  return { title: `${terrain.name} ${light.name}`, color, light, terrain, random };
}

/**
 * @param {string} id
 * @returns {import('../media.js').Picture}
 */
export function landscape(id) {
  const { light, terrain, random } = sceneOf(id);
  const sun = { x: random.between(90, 310), y: random.between(60, 105), r: random.between(14, 26) };
  const haze = mix(light.horizon, light.sky, 0.35);
  const ridges = Array.from({ length: RIDGES }, (_, index) => {
    const height = terrain.lake ? 140 + index * 19 : 145 + index * 38;
    const fill = mix(haze, light.land, (index + 1) / (RIDGES + 0.6));
    return `<path d="${ridge(height, terrain, random)}" fill="${fill}"/>`;
  });
  return {
    shapes: `<linearGradient id="sky" x2="0" y2="1"><stop stop-color="${light.sky}"/><stop offset=".6" stop-color="${light.horizon}"/></linearGradient>
<path d="M0 0h400v300H0z" fill="url(#sky)"/>
${[2.4, 1.6, 1].map((halo) => `<circle cx="${sun.x}" cy="${sun.y}" r="${sun.r * halo}" fill="${light.sun}" opacity="${halo > 1 ? 0.14 : 1}"/>`).join('')}
${ridges.join('')}${terrain.lake ? lake(light, sun.x) : ''}${terrain.trees ? trees(light.land, random) : ''}`,
  };
}

/** @typedef {ReturnType<typeof dice>} Dice */

/** @type {(height: number, terrain: (typeof TERRAINS)[number], random: Dice) => string} */
function ridge(height, { steps, rise, smooth }, { between }) {
  const width = Math.ceil(400 / steps);
  const turns = Array.from({ length: steps + 2 }, (_, index) => {
    const x = index * width - between(0, width / 2);
    const y = height + between(0, rise) * (index % 2 ? -1 : 0.4);
    return smooth ? `S${x - width / 2} ${y} ${x} ${y}` : `L${x} ${y}`;
  });
  return `M-200 300V${height}${turns.join('')}V300z`;
}

/** @type {(light: (typeof LIGHTS)[number], sunX: number) => string} */
function lake({ sky, horizon, sun }, sunX) {
  const glints = [46, 30, 38, 20, 12].map(
    (width, row) => `M${sunX - width / 2} ${SHORE + 10 + row * 11}h${width}`,
  );
  return `<linearGradient id="lake" x2="0" y2="1"><stop stop-color="${horizon}"/><stop offset="1" stop-color="${sky}"/></linearGradient>
<path d="M0 ${SHORE}h400V300H0z" fill="url(#lake)"/>
<path d="${glints.join('')}" stroke="${sun}" stroke-width="3" stroke-linecap="round" opacity=".7"/>`;
}

/** @type {(color: string, random: Dice) => string} */
function trees(color, { between }) {
  const grove = between(40, 360);
  return Array.from({ length: 7 }, () => {
    const place = `translate(${grove + between(-75, 75)} 304) scale(${between(8, 18) / 10})`;
    return `<path transform="${place}" d="M-15 0l9-18h-5l8-16h-4l7-18 7 18H3l8 16H6l9 18z" fill="${color}"/>`;
  }).join('');
}

/** @type {(from: string, to: string, share: number) => string} Between two `#rrggbb` colours. */
function mix(from, to, share) {
  const [start, end] = [from, to].map((color) => Buffer.from(color.slice(1), 'hex'));
  return `#${start.map((level, index) => level + (end[index] - level) * share).toString('hex')}`;
}
