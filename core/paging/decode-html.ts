import { statedDecoder } from './load-json.js';

/** The first two bytes of each byte order mark, read as one number. */
const BYTE_ORDER_MARKS: Record<number, string> = {
  0xefbb: 'utf-8',
  0xfeff: 'utf-16be',
  0xfffe: 'utf-16le',
};

/** A comment, or a `<meta>` that declares a charset in either of its two ways. */
const COMMENT_OR_META = /<!--.*?-->|<meta\s(charset[^>]*|[^>]*(?:\scharset|http-equiv)[^>]*)/gis;

/**
 * Decodes a page as a browser would: by its byte order mark, its `Content-Type` header or its
 * `<meta>`, in that order. A page that has none of them is taken to be in `fallback`.
 */
export function decodeHtml(
  body: ArrayBuffer,
  contentType: string | null,
  fallback: string,
): string {
  const bytes = new Uint8Array(body);
  const marked = BYTE_ORDER_MARKS[(bytes[0]! << 8) | bytes[1]!];
  const encoding = marked ?? statedDecoder(contentType)?.encoding ?? encodingInMeta(bytes);
  return new TextDecoder(encoding ?? fallback).decode(bytes);
}

/** Browsers also obey a `<meta>` that comes later than the 1,024 bytes that the standard allows. */
function encodingInMeta(bytes: Uint8Array): string | undefined {
  for (const [, attributes] of new TextDecoder('ascii').decode(bytes).matchAll(COMMENT_OR_META)) {
    const encoding = statedDecoder(attributes ?? null)?.encoding;
    // A page in which ASCII could be read is not in UTF-16, whatever it says.
    if (encoding) return encoding.startsWith('utf-16') ? 'utf-8' : encoding;
  }
  return undefined;
}
