import { readFileSync } from 'node:fs';
import parseRange from 'range-parser';
import { readParameters, wholeNumber } from './parameters.js';
import { HttpError } from './reply.js';

/** @import { Call } from './demo-api.js' */
/** @import { Reply } from './reply.js' */

/**
 * @typedef {object} Picture SVG shapes on a canvas of 400 by 300.
 * @property {string} shapes
 * @property {boolean} [stretch] Fills another aspect ratio by stretching rather than cropping.
 */

/** Seconds. The same URL always gives the same bytes. */
const MAX_AGE = 3600;

const side = wholeNumber(1, 16_384);
const bytes = wholeNumber(0, 100_000_000);

const VIDEO = readFileSync(new URL('video.webm', import.meta.url));

/** A Void element, which players skip: its id, and the start of a length of eight bytes. */
const WEBM_VOID = [0xec, 0x01, 0, 0, 0];
const WEBM_VOID_HEAD_BYTES = 9;

/**
 * @param {Call} call
 * @param {Picture} picture
 * @returns {Reply}
 */
export function image({ query }, { shapes, stretch }) {
  const asked = readParameters(query, { width: side, height: side, bytes });
  const { width = Math.round(((asked.height ?? 300) * 4) / 3) } = asked;
  const { height = Math.ceil((width * 3) / 4) } = asked;
  const fit = stretch ? 'none' : 'xMidYMid slice';
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ` +
    `viewBox="0 0 400 300" preserveAspectRatio="${fit}">${shapes}</svg>`;
  // The padding comes first, so that no part of the picture shows before its weight has arrived.
  const body = svg.padStart(asked.bytes ?? 0);
  return { headers: { 'Content-Type': 'image/svg+xml' }, body, maxAge: MAX_AGE };
}

/**
 * @param {Call} call
 * @returns {Reply}
 */
export function video(call) {
  const file = padVideo(readParameters(call.query, { bytes }).bytes ?? 0);
  const headers = { 'Content-Type': 'video/webm', 'Accept-Ranges': 'bytes' };
  const ranges = parseRange(file.length, call.headers.range ?? '');
  if (ranges === -1) {
    const range = { 'Content-Range': `bytes */${file.length}` };
    throw new HttpError(416, `The video has ${file.length} bytes`, range);
  }
  if (ranges.type !== 'bytes' || ranges.length > 1) return { headers, body: file, maxAge: MAX_AGE };

  const [{ start, end }] = ranges;
  return {
    status: 206,
    headers: { ...headers, 'Content-Range': `bytes ${start}-${end}/${file.length}` },
    body: file.subarray(start, end + 1),
    maxAge: MAX_AGE,
  };
}

/** @param {number} size */
function padVideo(size) {
  const filler = size - VIDEO.length - WEBM_VOID_HEAD_BYTES;
  if (filler < 0) return VIDEO;
  const file = Buffer.concat([VIDEO, Buffer.from(WEBM_VOID)], size);
  file.writeUInt32BE(filler, VIDEO.length + WEBM_VOID.length);
  return file;
}
