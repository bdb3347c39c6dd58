/**
 * The maximum length of the track, in pixels. Browsers clip or misdraw longer elements: Firefox
 * from 8.9 million pixels, and Chromium from 33.5 million device pixels.
 */
export const MAX_TRACK_LENGTH = 6_000_000;

/** This many pixels at each end of a longer list map 1:1, so that a gesture can reach the end. */
export const END_ZONE = 50_000;

/** Maps an offset between two lengths: 1:1 near both ends, and proportionally in between. */
export function mapOffset(offset: number, from: number, to: number): number {
  if (offset <= END_ZONE) return offset;
  if (offset >= from - END_ZONE) return offset - from + to;
  return END_ZONE + ((offset - END_ZONE) * (to - 2 * END_ZONE)) / (from - 2 * END_ZONE);
}
