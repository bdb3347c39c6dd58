/**
 * The most pixels that a list takes up in its scroller. Browsers cut off or misdraw what is longer:
 * Firefox from 8.9 million, and Chromium from 33.5 million device pixels.
 */
export const MAX_TRACK_LENGTH = 6_000_000;

/** Pixels at each end of a longer list that map 1:1, so that a gesture has room to reach the end. */
export const END_ZONE = 50_000;

/** Carries an offset from one length to another: unchanged near the ends, in proportion between. */
export function mapOffset(offset: number, from: number, to: number): number {
  if (offset <= END_ZONE) return offset;
  if (offset >= from - END_ZONE) return offset - from + to;
  return END_ZONE + ((offset - END_ZONE) * (to - 2 * END_ZONE)) / (from - 2 * END_ZONE);
}
