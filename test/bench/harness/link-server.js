import { once } from 'node:events';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { memoize } from 'lodash-es';
import { createCertificate } from '../../support/certificate.js';

const PAGE = '<!doctype html><meta charset="utf-8"><body style="margin: 0">';
const TYPES = { '.css': 'text/css', '.html': 'text/html', '.js': 'text/javascript' };
/** The bytes that one response sends before the next has its turn: one packet's worth. */
const TURN_BYTES = 1460;
const BITMAP_HEADER_BYTES = 54;
const BITMAP_WIDTH = 100;

const compress = memoize((text) => gzipSync(text, { level: 9 }));

/** An uncompressed 24-bit bitmap of about this weight. */
function createBitmap(bytes) {
  const height = Math.floor((bytes - BITMAP_HEADER_BYTES) / (BITMAP_WIDTH * 3));
  const file = Buffer.alloc(bytes, 0x80).fill(0, 0, BITMAP_HEADER_BYTES);
  file.write('BM');
  const fields = { 2: bytes, 10: BITMAP_HEADER_BYTES, 14: 40, 18: BITMAP_WIDTH, 22: height };
  for (const [offset, value] of Object.entries(fields)) file.writeUInt32LE(value, Number(offset));
  file.writeUInt16LE(1, 26);
  file.writeUInt16LE(24, 28);
  return file;
}

/**
 * Serves an image at every `/images/…`, and the texts in `files`, by path and gzipped. These wait
 * `latency` ms, then share one link of `megabits` a second by turns. Any other path is a blank page.
 * `sent()` gives the bytes that have crossed the link, and `sent('.js')` those of one kind of file.
 */
export async function startLinkServer({ http2, imageBytes, megabits, latency, files = {} }) {
  const image = imageBytes && { body: createBitmap(imageBytes), type: 'image/bmp' };
  const texts = new Map(
    Object.entries(files).map(([path, text]) => [
      path,
      { body: compress(text), type: TYPES[extname(path)], encoding: 'gzip' },
    ]),
  );
  const bytesPerMillisecond = megabits * 125;
  const downloads = new Set();
  const sent = { all: 0 };
  let busyUntil = 0;
  let timer;

  function transmit() {
    // A Set's iterator also visits what is added back at its end, which makes the turns.
    for (const download of downloads) {
      if (busyUntil > performance.now()) break;
      const { body, extension } = download;
      const chunk = body.subarray(download.offset, (download.offset += TURN_BYTES));
      busyUntil += chunk.length / bytesPerMillisecond;
      for (const kind of ['all', extension]) sent[kind] = (sent[kind] ?? 0) + chunk.length;
      downloads.delete(download);
      download.response.write(chunk);
      if (download.offset < body.length) downloads.add(download);
      else download.response.end();
    }
    timer = downloads.size ? setTimeout(transmit, 1) : undefined;
  }

  function handle(request, response) {
    const file = request.url.startsWith('/images/') ? image : texts.get(request.url);
    if (!file) {
      response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
      return;
    }
    const { body, type, encoding = 'identity' } = file;
    const download = { response, body, extension: extname(request.url), offset: 0 };
    const arrival = setTimeout(() => {
      response.writeHead(200, {
        'content-type': type,
        'content-encoding': encoding,
        'content-length': body.length,
      });
      downloads.add(download);
      if (timer) return;
      busyUntil = Math.max(busyUntil, performance.now());
      transmit();
    }, latency);
    response.on('close', () => {
      clearTimeout(arrival);
      downloads.delete(download);
    });
  }

  const server = http2
    ? createSecureServer(await createCertificate(), handle)
    : createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `${http2 ? 'https' : 'http'}://127.0.0.1:${server.address().port}/`,
    sent: (kind = 'all') => sent[kind] ?? 0,
    close: () => server.close(),
  };
}
