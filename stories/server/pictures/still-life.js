import { dice } from '../data/chance.js';
import { MODELS, modelIndexOf } from '../data/products.js';

const WOOD = '#b9855a';
const INK = '#2e3440';
const PAPER = '#fffaf0';
const GLOW = '#ffd977';

/** @type {(color: string, path: string) => string} */
const fill = (color, path) => `<path d="${path}" fill="${color}"/>`;
/** @type {(color: string, width: number, path: string) => string} */
const line = (color, width, path) =>
  `<path d="${path}" stroke="${color}" stroke-width="${width}"/>`;
/** @type {(color: string, x: number, y: number, radius: number) => string} */
const disc = (color, x, y, radius) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${color}"/>`;
/** @type {(color: string, x: number, y: number, width: number, height: number, radius: number) => string} */
const box = (color, x, y, width, height, radius) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${color}"/>`;

/**
 * Each thing's shapes from back to front, in a square of 100 whose lower edge is the table.
 *
 * @type {Record<string, (color: { main: string, dark: string }) => string[]>}
 */
const DRAWINGS = {
  'Desk Lamp': ({ main, dark }) => [
    line(INK, 3, 'M36 95 20 54 52 22'),
    disc(GLOW, 69, 40, 8),
    fill(main, 'M47 17l10-8 7 8c12-3 22 3 26 10L55 55c-6-8-7-20-1-29z'),
    disc(dark, 20, 54, 4.5),
    fill(main, 'M16 100c0-12 42-12 42 0z'),
  ],
  'Pendant Lamp': ({ main, dark }) => [
    line(INK, 1.5, 'M50-30V30'),
    disc(GLOW, 50, 70, 10),
    box(WOOD, 43, 22, 14, 14, 3),
    fill(main, 'M10 68c0-46 80-46 80 0z'),
    box(dark, 8, 66, 84, 4, 2),
  ],
  Candle: ({ main, dark }) => [
    fill(GLOW, 'M50 12c14 16 9 27 0 27s-14-11 0-27z'),
    line(INK, 1.5, 'M50 33v12'),
    box(main, 27, 44, 46, 56, 7),
    box(dark, 25, 43, 50, 6, 3),
    box(PAPER, 37, 62, 26, 22, 2),
    line(dark, 1.5, 'M43 70h14M46 76h8'),
  ],
  Armchair: ({ main, dark }) => [
    line(WOOD, 4, 'M26 80l-5 18M74 80l5 18'),
    box(main, 21, 18, 58, 56, 14),
    box(dark, 9, 48, 17, 36, 8),
    box(dark, 74, 48, 17, 36, 8),
    box(dark, 18, 70, 64, 14, 4),
    line(dark, 3, 'M40 38h.1M60 38h.1'),
    line(dark, 1, 'M27 60h46'),
  ],
  Stool: ({ main, dark }) => [
    line(WOOD, 4.5, 'M36 36 25 98M64 36l11 62M50 36v58M30 74h40'),
    box(dark, 25, 31, 50, 7, 3),
    box(main, 21, 19, 58, 15, 7.5),
  ],
  Cabinet: ({ main, dark }) => [
    line(WOOD, 4, 'M22 84l-3 14M78 84l3 14'),
    box(dark, 8, 28, 84, 58, 4),
    ...[32, 49.5, 67].flatMap((y) => [box(main, 53, y, 35, 15, 2), disc(PAPER, 70.5, y + 7.5, 2)]),
    box(main, 12, 32, 38, 50, 2),
    line(PAPER, 2.5, 'M44 51v12'),
    box(WOOD, 5, 25, 90, 5, 2),
  ],
  Teapot: ({ main, dark }) => [
    line(WOOD, 4, 'M31 54c-6-44 48-44 42 0'),
    fill(dark, 'M26 88C10 84 14 66 2 56h10c6 6 8 12 14 12z'),
    disc(dark, 52, 40, 4),
    box(dark, 38, 43, 28, 8, 4),
    fill(main, 'M34 100C10 86 16 48 42 48h20c26 0 32 38 8 52z'),
    line(PAPER, 2, 'M25 76h54'),
  ],
  Mug: ({ main, dark }) => [
    line(PAPER, 3, 'M36 30c-7-8 7-11 0-20M53 30c-7-8 7-11 0-20'),
    line(dark, 7, 'M68 53c26-3 26 33 0 31'),
    fill(main, 'M18 40h52v46q0 14-14 14H32q-14 0-14-14z'),
    box(dark, 17, 38, 54, 5, 2.5),
    line(PAPER, 2.5, 'M26 52v24'),
  ],
  Casserole: ({ main, dark }) => [
    line(dark, 6, 'M4 65h92'),
    box(INK, 42, 32, 16, 5, 2.5),
    box(INK, 47, 35, 6, 8, 0),
    fill(main, 'M14 54c6-18 66-18 72 0v32q0 14-14 14H28q-14 0-14-14z'),
    box(dark, 11, 52, 78, 5, 2.5),
    line(PAPER, 2.5, 'M23 66v16'),
  ],
  Headphones: ({ main, dark }) => [
    line(INK, 4, 'M18 66C10 2 90 2 82 66'),
    line(main, 9, 'M25 30c12-16 38-16 50 0'),
    box(dark, 24, 54, 13, 42, 6.5),
    box(dark, 63, 54, 13, 42, 6.5),
    box(main, 10, 58, 18, 34, 8),
    box(main, 72, 58, 18, 34, 8),
  ],
  Speaker: ({ main, dark }) => [
    box(main, 23, 12, 54, 88, 8),
    disc(dark, 50, 70, 20),
    disc(INK, 50, 70, 16),
    disc(PAPER, 50, 70, 5),
    disc(dark, 50, 32, 10),
    disc(INK, 50, 32, 6),
  ],
  Radio: ({ main, dark }) => [
    line(INK, 1.5, 'M24 44 66 12'),
    disc(INK, 66, 12, 2.5),
    box(main, 7, 43, 86, 57, 10),
    disc(dark, 34, 72, 19),
    line(main, 2, 'M16 62h36M14 69h40M14 76h40M16 83h36'),
    box(PAPER, 59, 54, 26, 14, 3),
    line(dark, 1.5, 'M68 57v8'),
    disc(INK, 65, 83, 5),
    disc(INK, 79, 83, 5),
  ],
  Backpack: ({ main, dark }) => [
    line(WOOD, 3.5, 'M41 22c0-15 18-15 18 0'),
    box(dark, 13, 62, 74, 32, 7),
    box(main, 21, 20, 58, 80, 16),
    fill(dark, 'M21 38q0-18 18-18h22q18 0 18 18v4q0 12-12 12H33q-12 0-12-12z'),
    box(dark, 32, 70, 36, 22, 5),
    line(WOOD, 4, 'M37 44v16M63 44v16'),
    line(PAPER, 1.5, 'M38 77h24'),
  ],
  Tent: ({ main, dark }) => [
    line(INK, 1, 'M-8 100 50 26l58 74'),
    line(WOOD, 2.5, 'M45 17l10 17M55 17 45 34'),
    fill(main, 'M2 100 50 26l48 74z'),
    fill(dark, 'M22 100q22-22 28-56 6 34 28 56z'),
    fill(INK, 'M36 100q11-22 14-56 3 34 14 56z'),
  ],
  Bottle: ({ main, dark }) => [
    line(INK, 2.5, 'M44 14c-2-13 14-13 12 0'),
    box(WOOD, 40, 12, 20, 12, 3),
    fill(main, 'M42 24h16c0 8 11 8 11 22v46q0 8-8 8H39q-8 0-8-8V46c0-14 11-14 11-22z'),
    box(dark, 31, 58, 38, 20, 0),
    line(PAPER, 2, 'M41 72l6-8 5 6 3-3 4 5'),
  ],
  Notebook: ({ main, dark }) => [
    box(PAPER, 26, 17, 55, 81, 4),
    box(main, 20, 14, 58, 86, 5),
    box(dark, 20, 14, 9, 86, 3),
    box(INK, 68, 14, 3, 86, 0),
    box(PAPER, 36, 32, 26, 17, 2),
    line(dark, 1.5, 'M41 38h16M41 43h10'),
  ],
  'Pencil Cup': ({ main, dark }) => [
    line(GLOW, 6, 'M41 60 32 22'),
    line(INK, 5, 'M50 60V12'),
    line(WOOD, 6, 'M59 60l10-34'),
    line(dark, 6.2, 'M32 22l1 4'),
    box(main, 28, 50, 44, 50, 6),
    line(dark, 2, 'M37 60v30M46 60v30M54 60v30M63 60v30'),
  ],
  'Desk Clock': ({ main, dark }) => [
    line(INK, 4, 'M32 86l-7 12M68 86l7 12'),
    disc(dark, 27, 27, 11),
    disc(dark, 73, 27, 11),
    disc(main, 50, 58, 36),
    disc(PAPER, 50, 58, 28),
    line(dark, 2, 'M50 34v3M50 79v3M26 58h3M71 58h3'),
    line(INK, 2.5, 'M39 50l11 8 15-13'),
  ],
};

/**
 * A product's picture, which shows the thing and the colour in its name.
 *
 * @param {number} id
 * @returns {import('../media.js').Picture}
 */
export function stillLife(id) {
  const { thing, color } = MODELS[modelIndexOf(id)];
  const { between } = dice(id, 100);
  const backdrop = disc('#fff', between(150, 250), between(115, 150), between(85, 115));
  return {
    shapes: `${fill(color.pale, 'M0 0h400v300H0z')}<g opacity=".45">${backdrop}</g>
<g fill="${color.dark}" opacity=".13"><path d="M0 232h400v68H0z"/></g>
<ellipse cx="200" cy="252" rx="88" ry="8" fill="${color.dark}" opacity=".22"/>
<g transform="translate(100 52) scale(2)" fill="none" stroke-linecap="round" stroke-linejoin="round">${DRAWINGS[thing.name](color).join('')}</g>`,
  };
}
