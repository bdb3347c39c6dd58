import { once } from 'node:events';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { createCertificate } from '../../../support/certificate.js';

const PAGE = '<!doctype html><meta charset="utf-8"><body style="margin: 0">';
/** The bytes that one response sends before the next has its turn: one packet's worth. */
const TURN_BYTES = 1460;
const BITMAP_HEADER_BYTES = 54;
const BITMAP_WIDTH = 100;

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
 * Serves a blank page, and an image at every `/images/…`. The images wait `latency` ms, then share
 * one link of `megabits` a second by turns. `sent()` gives the bytes that have crossed it.
 */
export async function startImageServer({ http2, imageBytes, megabits, latency }) {
  const image = createBitmap(imageBytes);
  const bytesPerMillisecond = megabits * 125;
  const downloads = new Set();
  let sent = 0;
  let busyUntil = 0;
  let timer;

  function transmit() {
    // A Set's iterator also visits what is added back at its end, which makes the turns.
    for (const download of downloads) {
      if (busyUntil > performance.now()) break;
      const chunk = image.subarray(download.offset, (download.offset += TURN_BYTES));
      busyUntil += chunk.length / bytesPerMillisecond;
      sent += chunk.length;
      downloads.delete(download);
      download.response.write(chunk);
      if (download.offset < image.length) downloads.add(download);
      else download.response.end();
    }
    timer = downloads.size ? setTimeout(transmit, 1) : undefined;
  }

  function handle(request, response) {
    if (!request.url.startsWith('/images/')) {
      response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
      return;
    }
    const download = { response, offset: 0 };
    const arrival = setTimeout(() => {
      response.writeHead(200, { 'content-type': 'image/bmp', 'content-length': image.length });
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
    sent: () => sent,
    close: () => server.close(),
  };
}
